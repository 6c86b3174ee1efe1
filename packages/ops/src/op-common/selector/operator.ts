import { type DeclaredResult, isFloat } from '@hcomm/plugin-api';
import type { Call } from '../call.js';
import type { Algorithm, Facts } from '../executor/algorithm.js';
import type { Region } from '../executor/pieces.js';
import { type LayerPatterns, PATTERNS } from '../executor/schemes.js';
import { formatLevels } from './algo-setting.js';
import type { Candidates, RuleOn } from './select.js';

export type Rule = RuleOn<Facts>;

/** Everything that planning knows of one built-in collective. */
export interface Operator {
  readonly algorithms: readonly Algorithm[];
  readonly rules: readonly Rule[];
  /** The algorithms in which several ranks compute the same element, or might. */
  readonly redundant?: readonly Algorithm[];
  /** The algorithms that can run a given pattern in each layer, best first. */
  readonly layered?: (patterns: LayerPatterns) => readonly Algorithm[];
  /** The elements that the rules see. It must be the same on all ranks. */
  readonly sharedCount: (call: Call, size: number) => number;
  readonly regions: (call: Call, size: number, rank: number) => readonly Region[];
  readonly result: (call: Call, size: number, rank: number) => DeclaredResult;
}

/** Whether the call is to equal a plain loop over the ranks. Integers do in any order. */
export function needsRankOrder({ op, dtype }: Call, strict: boolean): boolean {
  return strict && op !== undefined && isFloat(dtype);
}

export function candidatesOf(
  operator: Operator,
  call: Call,
  facts: Facts,
): Candidates<Algorithm, Facts> {
  const { topology, settings } = facts;
  return {
    operator: call.operator,
    algorithms: operator.algorithms,
    rules: operator.rules,
    facts,
    refuses: (algorithm) =>
      algorithm.refuses?.(topology) ?? (call.wire && refuseWire(operator, algorithm)),
    forbids: (algorithm) =>
      needsRankOrder(call, settings.strict) && !algorithm.foldsOnce?.(topology)
        ? 'cannot reduce in rank order, as HCCL_DETERMINISTIC=strict requires'
        : undefined,
    byLevel: (names) => byLevel(operator, facts, names),
  };
}

/** Ranks get the same bits only if each result has one owner, which is known to round it. */
function refuseWire({ redundant }: Operator, algorithm: Algorithm): string | undefined {
  return redundant?.includes(algorithm) ? 'cannot take the wire option' : undefined;
}

/** Where the operator cannot mix patterns, the outermost name that is given stands for the whole. */
function byLevel(
  { layered }: Operator,
  { topology }: Facts,
  given: readonly (string | undefined)[],
): Algorithm | string | undefined {
  const layers = topology.hosts.length > 1 ? (topology.levels.at(-1)?.layer ?? 1) + 1 : 1;
  const names = given.slice(0, layers);
  const outermost = names.findLast((name) => name !== undefined);
  const patterns = names.map((name) => PATTERNS.find((pattern) => pattern.name === name));
  const mixable = names.every((name, layer) => patterns[layer]?.name === name);
  const hasLayers = layers > 1 && topology.hosts.length < topology.ranks.length;
  if (outermost === undefined || !mixable || !(hasLayers || layers > 2)) return outermost;
  const algorithm = layered?.(patterns).find((each) => !each.refuses?.(topology));
  return algorithm ? { ...algorithm, name: formatLevels(names) } : outermost;
}
