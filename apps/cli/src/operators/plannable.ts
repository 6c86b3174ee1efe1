import type { Collective } from '@hccl/ops';
import { algorithmsFor, algorithmsOf, COLLECTIVES, plan, resultOf } from '@hccl/ops/plan';
import type { CustomCall, OperatorPlanner } from '@hccl/ops/plan';
import { type DeclaredResult, type RankGraph, REDUCE_OPS, type ReduceOp } from '@hcomm/plugin-api';
import type { VirtualRank } from '@hcomm/virtual';
import { choose } from '../choose.js';
import type { OperatorModule } from './load-module.js';
import { callOf, type Trial } from './trial.js';

export interface RankPlan extends Omit<VirtualRank, 'result'> {
  readonly algorithm: string;
  readonly why: string;
}

/** An operator, built-in or custom, as the commands that move no data see it. */
export interface Plannable {
  readonly name: string;
  /** Set for a custom operator. */
  readonly planner?: OperatorPlanner;
  /** A trial's `count` is one rank's block, and the larger array has one for each rank. */
  readonly inBlocks: boolean;
  readonly rooted: boolean;
  /** What `op` may be. Empty if it does not reduce. */
  readonly ops: readonly ReduceOp[];
  /** Every name that `algo` may be. */
  readonly algorithms: readonly string[];
  algorithmsFor(trial: Trial, graph: RankGraph): string[];
  plan(trial: Trial, graph: RankGraph, rank: number): RankPlan;
  resultOf(trial: Trial, graph: RankGraph, rank: number): DeclaredResult;
}

export interface Programs {
  readonly algorithm: string;
  readonly why: string;
  /** Each `result` is worked out when it is first read. */
  readonly ranks: readonly VirtualRank[];
}

const WHOLE_VECTORS: readonly Collective[] = [
  'allReduce',
  'reduce',
  'broadcast',
  'barrier',
  'scan',
  'exscan',
];
const ROOTED: readonly Collective[] = [
  'reduce',
  'broadcast',
  'scatter',
  'scatterV',
  'gather',
  'gatherV',
];

/** What `op` may be. Empty if the operator does not reduce. */
export function opsOf(operator: string): readonly ReduceOp[] {
  if (operator === 'exscan') return REDUCE_OPS.filter((op) => op !== 'avg');
  return /reduce|scan/i.test(operator) ? REDUCE_OPS : [];
}

export function builtIn(operator: Collective): Plannable {
  return {
    name: operator,
    inBlocks: !WHOLE_VECTORS.includes(operator),
    rooted: ROOTED.includes(operator),
    ops: opsOf(operator),
    algorithms: algorithmsOf(operator),
    algorithmsFor: (trial, graph) =>
      algorithmsFor(callOf({ ...trial, operator }, graph.size, 0), graph),
    plan(trial, graph, rank) {
      const call = callOf({ ...trial, operator }, graph.size, rank);
      const { program, algorithm, why } = plan(call, graph, rank);
      return { algorithm, why, threads: [program] };
    },
    resultOf: (trial, { size }, rank) =>
      resultOf(callOf({ ...trial, operator }, size, rank), size, rank),
  };
}

function custom(planner: OperatorPlanner): Plannable {
  const callAt = (trial: Trial, { size }: RankGraph, rank: number): CustomCall =>
    planner.example(trial, size, rank);
  return {
    name: planner.name,
    planner,
    inBlocks: false,
    rooted: planner.definition.rooted ?? false,
    ops: planner.ops,
    algorithms: planner.algorithms,
    algorithmsFor: (trial, graph) => planner.algorithmsFor(callAt(trial, graph, 0), graph, 0),
    plan: (trial, graph, rank) => planner.plan(callAt(trial, graph, rank), graph, rank),
    resultOf: (trial, graph, rank) => planner.resultOf(callAt(trial, graph, rank), graph, rank),
  };
}

/** The module's own operators, then the built-in ones to which it adds an algorithm. */
export function operatorsOf({ operators, algorithms }: OperatorModule): Plannable[] {
  const extended = new Set(algorithms.map(({ operator }) => operator));
  return [...operators.map(({ planner }) => custom(planner)), ...[...extended].map(builtIn)];
}

/** The algorithms of an operator that are the module's: all of its own, or those that it added. */
export function ownAlgorithms(
  { name, planner }: Plannable,
  module?: OperatorModule,
): readonly string[] {
  const added = module?.algorithms.filter(({ operator }) => operator === name) ?? [];
  return planner?.algorithms ?? added.map((algorithm) => algorithm.name);
}

/**
 * The operator of that name, in any case and with or without `-` and `_`. The name may be left out
 * if the module concerns only one.
 */
export function findOperator(name: string | undefined, module?: OperatorModule): Plannable {
  const own = module ? operatorsOf(module) : [];
  const namesOf = (all: Plannable[]): string[] => [...new Set(all.map((o) => o.name))];
  if (name === undefined) {
    if (own.length === 1) return own[0];
    throw new Error(`Choose an operator with --operator: one of ${namesOf(own).join(', ')}.`);
  }
  const all = [...own, ...COLLECTIVES.map(builtIn)];
  const found = choose('operator', name, namesOf(all));
  return all.find((each) => each.name === found)!;
}

/** Plans the trial on every rank, as real calls do. */
export function programsOf(operator: Plannable, trial: Trial, graph: RankGraph): Programs {
  const plans = Array.from({ length: graph.size }, (_, rank) => operator.plan(trial, graph, rank));
  const [{ algorithm, why }] = plans;
  const dissenter = plans.findIndex((each) => each.algorithm !== algorithm);
  if (dissenter >= 0) {
    throw new Error(
      `Rank 0 chose ${algorithm}, and rank ${dissenter} ${plans[dissenter].algorithm}.`,
    );
  }
  const ranks = plans.map(({ threads, exposed, workspace }, rank): VirtualRank => {
    let result: DeclaredResult | undefined;
    return {
      threads,
      exposed,
      workspace,
      get result() {
        return (result ??= operator.resultOf(trial, graph, rank));
      },
    };
  });
  return { algorithm, why, ranks };
}
