// The table of the built-in collectives, and their planning by name.
import {
  type DeclaredResult,
  ELEMENT_BYTES,
  HcclError,
  type RankGraph,
  WIRE_TYPES,
} from '@hcomm/plugin-api';
import { checkOneOf, MIXABLE_TYPES, refuse } from '@hcomm/plugin-api/internal';
import { allGatherPlanning } from '../all-gather/planning.js';
import { allReducePlanning } from '../all-reduce/planning.js';
import { allToAllPlanning, allToAllVPlanning } from '../all-to-all-v/planning.js';
import { barrierPlanning } from '../barrier/planning.js';
import { broadcastPlanning } from '../broadcast/planning.js';
import { gatherPlanning } from '../gather/planning.js';
import {
  type Call,
  type Collective,
  COLLECTIVES,
  DEFAULT_SETTINGS,
  opOf,
  type Plan,
} from '../op-common/call.js';
import type { Algorithm, Facts } from '../op-common/executor/algorithm.js';
import { type Decision, planOf } from '../op-common/executor/execute.js';
import { canWiden, losesBits } from '../op-common/executor/widening.js';
import {
  type AlgoSetting,
  keyOf,
  overrideFor,
  parseAlgoSetting,
  parseOverride,
} from '../op-common/selector/algo-setting.js';
import { candidatesOf, needsRankOrder, type Operator } from '../op-common/selector/operator.js';
import { isRegistered, withRegistered } from '../op-common/selector/registry.js';
import { applicable, type Request, select } from '../op-common/selector/select.js';
import { tunedAlgorithm } from '../op-common/selector/tuned-algorithm.js';
import { topologyOf } from '../op-common/topo/topology.js';
import { reduceScatterPlanning } from '../reduce-scatter/planning.js';
import { reducePlanning } from '../reduce/planning.js';
import { exscanPlanning, scanPlanning } from '../scan/planning.js';
import { scatterPlanning } from '../scatter/planning.js';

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
  scatterV: scatterPlanning,
  gather: gatherPlanning,
  gatherV: gatherPlanning,
  allToAll: allToAllPlanning,
  allToAllV: allToAllVPlanning,
  allToAllVC: allToAllVPlanning,
  barrier: barrierPlanning,
  scan: scanPlanning,
  exscan: exscanPlanning,
};

const WIRE_OPERATORS: readonly Collective[] = ['allReduce', 'reduce', 'reduceScatter', 'allGather'];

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
  return planOf(decide(call, rankGraph, rank), rank);
}

/** The part of planning that selects. */
export function decide(call: Call, rankGraph: RankGraph, rank: number): Decision {
  const whole = checkedOn(rankGraph, call, rank);
  const operator = call.builtInOnly ? OPERATORS[whole.operator] : operatorNamed(whole.operator);
  const facts = factsOf(whole, rankGraph);
  const candidates = candidatesOf(operator, whole, facts);
  let { algorithm, why } = select(candidates, requestsOf(whole, facts));
  let widened = needsWidening(algorithm, whole, facts);
  if (widened && !canWiden(whole.dtype, call.convertibleTypes)) {
    const refuses = (each: Algorithm): string | undefined =>
      needsWidening(each, whole, facts) ? 'would round more than once' : candidates.refuses(each);
    why = `the plugin cannot convert ${whole.dtype}, so ${algorithm.name} ${refuses(algorithm)}`;
    ({ algorithm } = select({ ...candidates, refuses }, []));
    widened = false;
  }
  return { algorithm, why, call: whole, facts, regions: operator.regions, widened };
}

/** What a call must leave on `rank`, whichever algorithm runs it. */
export function resultOf(call: Call, size: number, rank: number): DeclaredResult {
  const whole = checked(call, size, rank);
  const { wire } = whole;
  const inRankOrder = !wire && needsRankOrder(whole, whole.settings?.strict ?? false);
  const roundsOnce = losesBits(whole.dtype, whole.op);
  return {
    ...OPERATORS[whole.operator].result(whole, size, rank),
    inRankOrder,
    roundsOnce,
    ...(wire && { wire }),
  };
}

/** The names that an operator accepts as `algo`. */
export function algorithmsOf(operator: Collective): string[] {
  return operatorNamed(operator).algorithms.map(({ name }) => name);
}

/** Those of `algorithmsOf` that can run this call on this graph. */
export function algorithmsFor(call: Call, rankGraph: RankGraph): string[] {
  const whole = checkedOn(rankGraph, call, 0);
  return applicable(candidatesOf(operatorNamed(whole.operator), whole, factsOf(whole, rankGraph)));
}

/** The `algo` option replaces `HCCL_ALGO`. The tuning file comes after either. */
function requestsOf({ operator, algo }: Call, facts: Facts): Request[] {
  const requests: Request[] = [];
  if (algo !== undefined) {
    const known = namesOf(algo.includes(':') ? undefined : operator);
    requests.push(['the algo option', parseOverride(algo, known, `${operator}: the algo option`)]);
  } else if (facts.settings.algo) {
    requests.push(['HCCL_ALGO', overrideFor(algoSettingOf(facts.settings.algo), operator)]);
  }
  const tuned = tunedAlgorithm(operator, facts);
  if (tuned === undefined) return requests;
  const name = algorithmsOf(operator).find((each) => keyOf(each) === keyOf(tuned));
  return [...requests, ['the tuning file', name ?? tuned]];
}

/** Whether the algorithm would store partial results in fp16 or bf16. */
function needsWidening(algorithm: Algorithm, { op }: Call, facts: Facts): boolean {
  if (!facts.widePartials || facts.size === 1) return false;
  if (facts.size > 2 && !algorithm.foldsOnce?.(facts.topology)) return true;
  // The built-in ones divide within their one reduction. Another may do so in a step of its own.
  return op === 'avg' && isRegistered(algorithm);
}

export function factsOf(call: Call, rankGraph: RankGraph): Facts {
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

/** Throws unless `text` is a valid `HCCL_ALGO`. */
export function algoSettingOf(text: string): AlgoSetting {
  if (lastSetting?.text !== text) lastSetting = { text, parsed: parseAlgoSetting(text, namesOf) };
  return lastSetting.parsed;
}

function namesOf(operator?: Collective): string[] {
  return operator ? algorithmsOf(operator) : [...new Set(COLLECTIVES.flatMap(algorithmsOf))];
}

function operatorNamed(name: Collective): Operator {
  if (Object.hasOwn(OPERATORS, name)) return withRegistered(name, OPERATORS[name]);
  refuse(
    `There is no collective ${JSON.stringify(name)}; expected one of ${COLLECTIVES.join(', ')}.`,
  );
}

/** On one host nothing crosses the network, so nothing is rounded. */
function checkedOn(rankGraph: RankGraph, call: Call, rank: number): Call {
  const whole = checked(call, rankGraph.size, rank);
  const isExact = whole.wire && topologyOf(rankGraph).hosts.length === 1;
  return isExact ? { ...whole, wire: undefined } : whole;
}

function checkWire({ operator, dtype, wire, convertibleTypes = MIXABLE_TYPES }: Call): void {
  checkOneOf(operator, 'wire', wire, WIRE_TYPES);
  if (!WIRE_OPERATORS.includes(operator))
    refuse(`${operator}: only ${WIRE_OPERATORS.join(', ')} take the wire option.`);
  if (dtype !== 'fp32')
    refuse(`${operator}: the wire option is for fp32, and the data is ${dtype}. Leave it out.`);
  if (convertibleTypes.includes(dtype) && convertibleTypes.includes(wire!)) return;
  const message = `${operator}: this hcomm plugin cannot convert fp32 to ${wire}. Leave out the wire option.`;
  throw new HcclError('HCCL_E_NOT_SUPPORT', message);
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
  else if (operator === 'exscan' && call.op === 'avg') {
    fault = 'rank 0 has nothing to average. Use op "sum" and divide';
  } else if (
    !fits(send, exchanges || operator === 'reduceScatterV' || operator === 'scatterV') ||
    !fits(recv, exchanges || operator === 'allGatherV' || operator === 'gatherV')
  ) {
    fault = `the V forms, and only they, need a layout of ${size} counts and displacements`;
  }
  if (fault) refuse(`${operator}: ${fault}.`);

  const op = opOf(call);
  const { inPlace, algo, wire, settings } = call;
  if (wire !== undefined) checkWire(call);
  // Not a spread: with one shape for all calls, planning takes a fifth less time.
  return { operator, dtype, count, op, root, send, recv, inPlace, algo, wire, settings };
}
