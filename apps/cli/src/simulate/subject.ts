import type { Collective } from '@hccl/ops';
import { type Call, plan, resultOf } from '@hccl/ops/plan';
import { ELEMENT_BYTES, type RankGraph } from '@hcomm/plugin-api';
import type { VirtualRank } from '@hcomm/virtual';
import { chooseType } from '../choose-type.js';
import { isModulePath, loadModule } from '../operators/load-module.js';
import { findOperator, type Plannable, type RankPlan } from '../operators/plannable.js';
import { checkParameterNames } from '../operators/set-option.js';
import type { Trial } from '../operators/trial.js';
import { settingsOfJob } from '../variables.js';
import type { SimulateFlags } from './flags.js';

/** One call on all ranks, under any of its algorithms. */
export interface SimulatedCall {
  /** Of the larger array, after rounding to whole elements. */
  readonly bytes: number;
  readonly resized: (bytes: number) => SimulatedCall;
  readonly algorithms: () => readonly string[];
  /** What `algo` is called, or without it what the selector chooses. */
  readonly choice: (algo?: string) => { readonly algorithm: string; readonly why: string };
  readonly threadsOf: (rank: number, algo: string) => VirtualRank['threads'];
  readonly virtualRank: (rank: number, algo: string) => VirtualRank;
}

/** An operator on a cluster. */
export interface Subject {
  readonly operator: string;
  readonly isCustom: boolean;
  readonly callOf: (bytes: number) => SimulatedCall;
}

/** `name` is that of a built-in operator, or the path of a module with custom ones. */
export async function subjectOf(
  name: string,
  graph: RankGraph,
  flags: SimulateFlags,
): Promise<Subject> {
  const module = isModulePath(name) ? await loadModule(name) : undefined;
  if (!module && flags.operator !== undefined) {
    throw new Error(
      '--operator chooses among those of a module, as in: hccl simulate ./ops.js --operator NAME',
    );
  }
  const found = findOperator(module ? flags.operator : name, module);
  checkParameterNames(flags.set, [found]);
  const { planner } = found;
  const operator = !planner && /VC?$/.test(found.name) ? withEvenBlocks(found) : found;
  if (planner && flags.wire) throw new Error('--wire is for the built-in operators.');
  const dtype = chooseType(flags.dtype);
  const unit = ELEMENT_BYTES[dtype] * (operator.inBlocks ? graph.size : 1);
  const common = {
    dtype,
    wire: flags.wire,
    root: flags.root,
    settings: settingsOfJob(),
    parameters: flags.set,
  };

  const callOf = (bytes: number): SimulatedCall => {
    const count = operator.name === 'barrier' ? 0 : bytes && Math.max(1, Math.floor(bytes / unit));
    const trial = { ...common, count };
    const planAt = (rank: number, algo?: string): RankPlan =>
      operator.plan({ ...trial, algo }, graph, rank);
    return {
      bytes: (planner?.example(trial, graph.size, 0).count ?? count) * unit,
      resized: callOf,
      algorithms: () => operator.algorithmsFor(trial, graph),
      choice: (algo) => planAt(0, algo),
      threadsOf: (rank, algo) => planAt(rank, algo).threads,
      virtualRank: (rank, algo) => ({
        ...planAt(rank, algo),
        result: operator.resultOf({ ...trial, algo }, graph, rank),
      }),
    };
  };
  return { operator: operator.name, isCustom: planner !== undefined, callOf };
}

/** A V form whose blocks add up to the size that was asked for. */
function withEvenBlocks(uneven: Plannable): Plannable {
  const operator = uneven.name as Collective;
  const callOf = (trial: Trial, { size }: RankGraph): Call => {
    const counts = Array<number>(size).fill(trial.count);
    const blocks = { counts, displs: counts.map((count, rank) => rank * count) };
    const send = /gatherV/i.test(operator) ? undefined : blocks;
    const recv = /scatterV/i.test(operator) ? undefined : blocks;
    return { ...trial, operator, count: 0, send, recv, inPlace: false };
  };
  return {
    ...uneven,
    plan(trial, graph, rank) {
      const { program, algorithm, why } = plan(callOf(trial, graph), graph, rank);
      return { algorithm, why, threads: [program] };
    },
    resultOf: (trial, graph, rank) => resultOf(callOf(trial, graph), graph.size, rank),
  };
}
