import type { Collective } from '@hccl/ops';
import { type Call, type Layout, plan, resultOf } from '@hccl/ops/plan';
import { ELEMENT_BYTES, type RankGraph } from '@hcomm/plugin-api';
import type { VirtualRank } from '@hcomm/virtual';
import { chooseType } from '../choose-type.js';
import { isModulePath, loadModule } from '../operators/load-module.js';
import {
  findOperator,
  ownAlgorithms,
  type Plannable,
  type RankPlan,
} from '../operators/plannable.js';
import { checkParameterNames } from '../operators/set-option.js';
import type { Trial } from '../operators/trial.js';
import { settingsOfJob } from '../variables.js';
import type { SimulateFlags } from './flags.js';
import { type Skew, skewOf } from './skew.js';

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
  /** The algorithms that a module adds to a built-in operator. */
  readonly added: readonly string[];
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
  const isVForm = !planner && /VC?$/.test(found.name);
  if (flags.skew !== undefined && !isVForm) {
    throw new Error(`--skew is for the V forms, such as all-to-all-v, and not for ${found.name}.`);
  }
  const exchanges = found.name.startsWith('allToAll');
  const operator = isVForm ? withBlocks(found, skewOf(flags.skew, graph.size, exchanges)) : found;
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
  return {
    operator: operator.name,
    isCustom: planner !== undefined,
    added: planner ? [] : ownAlgorithms(found, module),
    callOf,
  };
}

/** A V form whose blocks add up to the size that was asked for, on the mean rank. */
function withBlocks(uneven: Plannable, skew: Skew): Plannable {
  const operator = uneven.name as Collective;
  const callOf = (trial: Trial, { size }: RankGraph, rank: number): Call => {
    const packed = (weightOf: (peer: number) => number): Layout => {
      const counts = Array.from({ length: size }, (_, i) => Math.round(trial.count * weightOf(i)));
      let end = 0;
      return { counts, displs: counts.map((count) => (end += count) - count) };
    };
    const toEach = packed((peer) => skew(rank, peer));
    const fromEach = (): Layout => packed((peer) => skew(peer, rank));
    const gathers = /gatherV/i.test(operator);
    const send = gathers ? undefined : toEach;
    const recv = gathers ? toEach : /scatterV/i.test(operator) ? undefined : fromEach();
    return { ...trial, operator, count: 0, send, recv, inPlace: false };
  };
  return {
    ...uneven,
    plan(trial, graph, rank) {
      const { program, algorithm, why } = plan(callOf(trial, graph, rank), graph, rank);
      return { algorithm, why, threads: [program] };
    },
    resultOf: (trial, graph, rank) => resultOf(callOf(trial, graph, rank), graph.size, rank),
  };
}
