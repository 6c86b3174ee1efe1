import { HcclError, isFloat } from '@hcomm/plugin-api';
import { registry } from '../../custom/registry.js';
import { tunedAlgorithm } from '../../tuning/tuned-algorithm.js';
import type { Call } from '../call.js';
import type { Algorithm, Facts } from '../executor/algorithm.js';
import { PATTERNS } from '../executor/routes.js';
import type { Topology } from '../topo/topology.js';
import { formatLevels, keyOf, type Wish } from './algo-setting.js';
import type { Operator } from './operator.js';

export interface Choice {
  readonly algorithm: Algorithm;
  readonly why: string;
}

/** The tuning file's choice if it can run the call, and otherwise that of the operator's rules. */
export function selectByDefault(operator: Operator, call: Call, facts: Facts): Choice {
  const tuned = tunedAlgorithm(call.operator, facts);
  if (tuned === undefined) return firstRule(operator, call, facts);
  const name = operator.algorithms.find((each) => keyOf(each.name) === keyOf(tuned))?.name ?? tuned;
  const algorithm = resolve(operator, facts.topology, name)!;
  if (typeof algorithm === 'object' && keepsOrder(algorithm, call, facts)) {
    return { algorithm, why: 'the tuning file names it for this size' };
  }
  const reason = typeof algorithm === 'string' ? algorithm : `${name} cannot reduce in rank order`;
  const choice = firstRule(operator, call, facts);
  return { ...choice, why: `${choice.why} (the tuning file does not apply: ${reason})` };
}

/** For a choice that needs widening, where the plugin cannot convert. */
export function selectInstead(
  operator: Operator,
  call: Call,
  facts: Facts,
  choice: Choice,
): Choice {
  const rules = operator.rules.filter(
    ({ use }) => !needsWidening(named(operator, use)!, call, facts),
  );
  const { algorithm } = firstRule({ ...operator, rules }, call, facts);
  const why = `the plugin cannot convert ${call.dtype}, so ${choice.algorithm.name} would round more than once`;
  return { algorithm, why };
}

/** Whether the algorithm would store partial results in fp16 or bf16. */
export function needsWidening(algorithm: Algorithm, { op }: Call, facts: Facts): boolean {
  if (!facts.widePartials || facts.size === 1) return false;
  if (facts.size > 2 && !algorithm.foldsOnce?.(facts.topology)) return true;
  // The built-in ones divide within their one fold. Another may do so in a step of its own.
  return op === 'avg' && registry.algorithms.some((each) => each.algorithm === algorithm);
}

function firstRule(operator: Operator, call: Call, facts: Facts): Choice {
  for (const { use, when, why } of operator.rules) {
    if (when && !when(facts)) continue;
    const algorithm = named(operator, use)!;
    if (!algorithm.refuses?.(facts.topology) && keepsOrder(algorithm, call, facts)) {
      return { algorithm, why };
    }
  }
  throw new HcclError('HCCL_E_INTERNAL', `${call.operator}: no selection rule applies.`);
}

/** A call's `algo` option must be met. */
export function selectByOption(operator: Operator, call: Call, facts: Facts, wish: Wish): Choice {
  const algorithm = resolve(operator, facts.topology, wish);
  if (algorithm === undefined) return selectByDefault(operator, call, facts);
  const source = 'the algo option';
  if (typeof algorithm === 'string') throw unfit(operator, call, facts, source, algorithm);
  return force(operator, call, facts, source, algorithm);
}

/** `HCCL_ALGO` covers all operators and communicators, so it yields where it cannot apply. */
export function selectBySetting(operator: Operator, call: Call, facts: Facts, wish: Wish): Choice {
  const algorithm = resolve(operator, facts.topology, wish);
  if (typeof algorithm === 'object') return force(operator, call, facts, 'HCCL_ALGO', algorithm);
  const choice = selectByDefault(operator, call, facts);
  if (algorithm === undefined) return choice;
  return { ...choice, why: `${choice.why} (HCCL_ALGO does not apply: ${algorithm})` };
}

/** The algorithms that can run a call. */
export function applicable(operator: Operator, call: Call, facts: Facts): Algorithm[] {
  return operator.algorithms.filter(
    (algorithm) => !algorithm.refuses?.(facts.topology) && keepsOrder(algorithm, call, facts),
  );
}

function force(
  operator: Operator,
  call: Call,
  facts: Facts,
  source: string,
  algorithm: Algorithm,
): Choice {
  if (keepsOrder(algorithm, call, facts)) return { algorithm, why: `${source} asks for it` };
  const reason = `${algorithm.name} cannot reduce in rank order, as HCCL_DETERMINISTIC=strict requires`;
  throw unfit(operator, call, facts, source, reason);
}

/** The algorithm that meets a wish, or why none does, or nothing if the wish leaves the choice open. */
function resolve(
  operator: Operator,
  topology: Topology,
  wish: Wish,
): Algorithm | string | undefined {
  if (wish === undefined) return undefined;
  if (typeof wish !== 'string') return resolveLevels(operator, topology, wish);
  const algorithm = named(operator, wish);
  const refusal = algorithm ? algorithm.refuses?.(topology) : 'is no algorithm of this operator';
  return refusal ? `${wish} ${refusal}` : algorithm;
}

/** Where the operator cannot mix patterns, the outermost name that is given stands for the whole. */
function resolveLevels(
  operator: Operator,
  topology: Topology,
  wish: readonly (string | undefined)[],
): Algorithm | string | undefined {
  const layers = topology.hosts.length > 1 ? (topology.levels.at(-1)?.layer ?? 1) + 1 : 1;
  const names = wish.slice(0, layers);
  const outermost = names.findLast((name) => name !== undefined);
  const patterns = names.map((name) => PATTERNS.find((pattern) => pattern.name === name));
  const mixable = names.every((name, layer) => patterns[layer]?.name === name);
  const hasLayers = layers > 1 && topology.hosts.length < topology.ranks.length;
  if (outermost !== undefined && mixable && (hasLayers || layers > 2)) {
    const algorithm = operator.layered?.(patterns).find((each) => !each.refuses?.(topology));
    if (algorithm) return { ...algorithm, name: formatLevels(names) };
  }
  return resolve(operator, topology, outermost);
}

function named({ algorithms }: Operator, name: string): Algorithm | undefined {
  return algorithms.find((algorithm) => algorithm.name === name);
}

/** Whether the call is to equal a plain loop over the ranks. Integers do in any order. */
export function needsRankOrder({ op, dtype }: Call, strict: boolean): boolean {
  return strict && op !== undefined && isFloat(dtype);
}

function keepsOrder(algorithm: Algorithm, call: Call, { settings, topology }: Facts): boolean {
  return !needsRankOrder(call, settings.strict) || (algorithm.foldsOnce?.(topology) ?? false);
}

function unfit(
  operator: Operator,
  call: Call,
  facts: Facts,
  source: string,
  reason: string,
): HcclError {
  const names = applicable(operator, call, facts).map(({ name }) => name);
  return new HcclError(
    'HCCL_E_PARA',
    `${call.operator}: ${reason}. Leave out ${source}, or choose one of ${names.join(', ')}.`,
  );
}
