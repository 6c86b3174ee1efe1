import { type DeclaredResult, ELEMENT_BYTES, HcclError, type RankGraph } from '@hcomm/plugin-api';
import { allGatherPlanning } from '../all-gather/planning.js';
import { allReducePlanning } from '../all-reduce/planning.js';
import { allToAllPlanning, allToAllVPlanning } from '../all-to-all-v/planning.js';
import { barrierPlanning } from '../barrier/planning.js';
import { broadcastPlanning } from '../broadcast/planning.js';
import { withRegistered } from '../custom/registry.js';
import { gatherPlanning } from '../gather/planning.js';
import { reduceScatterPlanning } from '../reduce-scatter/planning.js';
import { reducePlanning } from '../reduce/planning.js';
import { scatterPlanning } from '../scatter/planning.js';
import { type Call, type Collective, COLLECTIVES, DEFAULT_SETTINGS, type Plan } from './call.js';
import type { Facts } from './executor/algorithm.js';
import { type Assignment, execute } from './executor/execute.js';
import { canWiden, losesBits } from './executor/widening.js';
import { type AlgoSetting, parseAlgoSetting, parseWish, wishFor } from './selector/algo-setting.js';
import type { Operator } from './selector/operator.js';
import {
  applicable,
  type Choice,
  needsRankOrder,
  needsWidening,
  selectByOption,
  selectByDefault,
  selectBySetting,
  selectInstead,
} from './selector/select.js';
import { topologyOf } from './topo/topology.js';

// Blocks may be uneven in every template, so a V form plans like its plain operator.
const OPERATORS: Record<Collective, Operator> = {
  allReduce: allReducePlanning,
  reduce: reducePlanning,
  broadcast: broadcastPlanning,
  allGather: allGatherPlanning,
  allGatherV: allGatherPlanning,
  reduceScatter: reduceScatterPlanning,
  reduceScatterV: reduceScatterPlanning,
  scatter: scatterPlanning,
  gather: gatherPlanning,
  gatherV: gatherPlanning,
  allToAll: allToAllPlanning,
  allToAllV: allToAllVPlanning,
  allToAllVC: allToAllVPlanning,
  barrier: barrierPlanning,
};

const REDUCTIONS: readonly Collective[] = [
  'allReduce',
  'reduce',
  'reduceScatter',
  'reduceScatterV',
];

/** What `plan` decides before it records any step. */
export interface Decision extends Choice, Assignment {}

export function decide(given: Call, rankGraph: RankGraph, rank: number): Decision {
  const call = checked(given, rankGraph.size, rank);
  const operator = operatorNamed(call.operator);
  const facts = factsOf(call, rankGraph);
  const choice = select(operator, call, facts);
  const needed = needsWidening(choice.algorithm, call, facts);
  const widened = needed && canWiden(call.dtype, given.convertibleTypes);
  const { algorithm, why } =
    needed && !widened ? selectInstead(operator, call, facts, choice) : choice;
  const regions = operator.regions(call, facts.size, rank);
  return { call, facts, algorithm, why, regions, widened };
}

/**
 * The program that `rank` runs for a call, with the algorithm that was chosen and why. Pure.
 *
 * @example
 * ```ts
 * const call = { operator: 'allReduce', dtype: 'fp32', count: 1024 } as const;
 * const { program, algorithm } = plan(call, comm.rankGraph, comm.rank);
 * ```
 */
export function plan(call: Call, rankGraph: RankGraph, rank: number): Plan {
  const decision = decide(call, rankGraph, rank);
  return {
    program: execute(decision, rank),
    algorithm: decision.algorithm.name,
    why: decision.why,
  };
}

/** What a call must leave on `rank`, whichever algorithm runs it. */
export function resultOf(call: Call, size: number, rank: number): DeclaredResult {
  const whole = checked(call, size, rank);
  const inRankOrder = needsRankOrder(whole, whole.settings?.strict ?? false);
  const roundsOnce = losesBits(whole.dtype, whole.op);
  return { ...OPERATORS[whole.operator].result(whole, size, rank), inRankOrder, roundsOnce };
}

/** The names that an operator accepts as `algo`. */
export function algorithmsOf(operator: Collective): string[] {
  return operatorNamed(operator).algorithms.map(({ name }) => name);
}

/** Those of `algorithmsOf` that can run this call on this graph. */
export function algorithmsFor(call: Call, rankGraph: RankGraph): string[] {
  const whole = checked(call, rankGraph.size, 0);
  const algorithms = applicable(operatorNamed(whole.operator), whole, factsOf(whole, rankGraph));
  return algorithms.map(({ name }) => name);
}

/** Throws unless `text` is a valid `HCCL_ALGO`. */
export function checkAlgoSetting(text: string): void {
  algoSettingOf(text);
}

function select(operator: Operator, call: Call, facts: Facts): Choice {
  if (call.algo !== undefined) {
    const known = namesOf(call.algo.includes(':') ? undefined : call.operator);
    const wish = parseWish(call.algo, known, `${call.operator}: the algo option`);
    return selectByOption(operator, call, facts, wish);
  }
  const { algo } = facts.settings;
  if (!algo) return selectByDefault(operator, call, facts);
  return selectBySetting(operator, call, facts, wishFor(algoSettingOf(algo), call.operator));
}

function factsOf(call: Call, rankGraph: RankGraph): Facts {
  const { size } = rankGraph;
  return {
    size,
    bytes: OPERATORS[call.operator].sharedCount(call, size) * ELEMENT_BYTES[call.dtype],
    widePartials: losesBits(call.dtype, call.op),
    topology: topologyOf(rankGraph),
    settings: call.settings ?? DEFAULT_SETTINGS,
  };
}

let lastSetting: { text: string; parsed: AlgoSetting } | undefined;

function algoSettingOf(text: string): AlgoSetting {
  if (lastSetting?.text !== text) lastSetting = { text, parsed: parseAlgoSetting(text, namesOf) };
  return lastSetting.parsed;
}

function namesOf(operator?: Collective): string[] {
  return operator ? algorithmsOf(operator) : [...new Set(COLLECTIVES.flatMap(algorithmsOf))];
}

function operatorNamed(name: Collective): Operator {
  if (Object.hasOwn(OPERATORS, name)) return withRegistered(name, OPERATORS[name]);
  throw new HcclError(
    'HCCL_E_PARA',
    `There is no collective ${JSON.stringify(name)}; expected one of ${COLLECTIVES.join(', ')}.`,
  );
}

/** The call with `op` set exactly if it reduces. Refuses what no program could be made for. */
function checked(call: Call, size: number, rank: number): Call {
  const { operator, dtype, count, root = 0, send, recv } = call;
  operatorNamed(operator);
  const isRank = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < size;
  const fits = (layout: Call['send'], needed: boolean): boolean =>
    layout ? needed && layout.counts.length === size && layout.displs.length === size : !needed;
  const exchanges = operator === 'allToAllV' || operator === 'allToAllVC';

  let fault: string | undefined;
  if (!isRank(rank) || !isRank(root)) fault = `rank and root must be from 0 to ${size - 1}`;
  else if (!Object.hasOwn(ELEMENT_BYTES, dtype)) fault = 'dtype must name a data type';
  else if (!Number.isSafeInteger(count) || count < 0) fault = 'count must be a whole number';
  else if (
    !fits(send, exchanges || operator === 'reduceScatterV') ||
    !fits(recv, exchanges || operator === 'allGatherV' || operator === 'gatherV')
  ) {
    fault = `the V forms, and only they, need a layout of ${size} counts and displacements`;
  }
  if (fault) throw new HcclError('HCCL_E_PARA', `${operator}: ${fault}.`);

  const op = REDUCTIONS.includes(operator) ? (call.op ?? 'sum') : undefined;
  const { inPlace, algo, settings } = call;
  // Not a spread: with one shape for all calls, planning takes a fifth less time.
  return { operator, dtype, count, op, root, send, recv, inPlace, algo, settings };
}
