// The selector of all operators, built-in and custom.
import { HcclError } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Override } from './algo-setting.js';

/** A row of a selection table. The first rule that holds, and whose algorithm can run, wins. */
export interface RuleOn<Facts> {
  /** The name of one of the operator's algorithms. */
  readonly use: string;
  readonly when?: (facts: Facts) => boolean;
  readonly why: string;
}

interface Named {
  readonly name: string;
}

/** The ways to run one call. Each refusal is the end of a sentence that starts with a name. */
export interface Candidates<Algorithm extends Named, Facts> {
  readonly operator: string;
  readonly algorithms: readonly Algorithm[];
  readonly rules: readonly RuleOn<Facts>[];
  readonly facts: Facts;
  /** Why an algorithm cannot run the call. */
  readonly refuses: (algorithm: Algorithm) => string | undefined;
  /** Why it could, but the settings forbid it. */
  readonly forbids?: (algorithm: Algorithm) => string | undefined;
  /** The algorithm for one name per level, or the one name that stands for them. */
  readonly byLevel: (names: readonly (string | undefined)[]) => Algorithm | string | undefined;
}

/**
 * An override, by its source. The option must be met. `HCCL_ALGO` covers all operators and
 * communicators, so it yields where it cannot run. The tuning file also yields to the settings.
 */
export type Request = readonly ['the algo option' | 'HCCL_ALGO' | 'the tuning file', Override];

export interface Choice<Algorithm> {
  readonly algorithm: Algorithm;
  readonly why: string;
}

/** The algorithm of the first request that applies, and otherwise that of the rules. */
export function select<Algorithm extends Named, Facts>(
  candidates: Candidates<Algorithm, Facts>,
  requests: readonly Request[],
): Choice<Algorithm> {
  if (requests.length === 0) return firstRule(candidates);
  const [[source, override], ...later] = requests;
  const { operator, algorithms, refuses, forbids, byLevel } = candidates;
  const asked = Array.isArray(override) ? byLevel(override) : override;
  if (asked === undefined) return select(candidates, later);

  const algorithm =
    typeof asked === 'string'
      ? algorithms.find(({ name }) => name === asked)
      : (asked as Algorithm);
  const refusal = algorithm ? refuses(algorithm) : 'is no algorithm of this operator';
  const problem = refusal || forbids?.(algorithm!);
  if (!problem) {
    const verb = source === 'the tuning file' ? 'names it for this size' : 'asks for it';
    return { algorithm: algorithm!, why: `${source} ${verb}` };
  }
  const reason = `${algorithm?.name ?? (asked as string)} ${problem}`;
  if (source === 'the tuning file' || (source === 'HCCL_ALGO' && refusal)) {
    const choice = select(candidates, later);
    return { ...choice, why: `${choice.why} (${source} does not apply: ${reason})` };
  }
  const names = applicable(candidates).join(', ');
  refuse(`${operator}: ${reason}. Leave out ${source}, or choose one of ${names}.`);
}

/** The names of the algorithms that can run the call. */
export function applicable<Algorithm extends Named, Facts>(
  candidates: Candidates<Algorithm, Facts>,
): string[] {
  const { algorithms, refuses, forbids } = candidates;
  return algorithms.filter((each) => !refuses(each) && !forbids?.(each)).map(({ name }) => name);
}

function firstRule<Algorithm extends Named, Facts>(
  candidates: Candidates<Algorithm, Facts>,
): Choice<Algorithm> {
  const { operator, algorithms, rules, facts, refuses, forbids } = candidates;
  for (const { use, when, why } of rules) {
    const algorithm = algorithms.find(({ name }) => name === use)!;
    if (refuses(algorithm) || forbids?.(algorithm)) continue;
    if (!when || when(facts)) return { algorithm, why };
  }
  throw new HcclError('HCCL_E_INTERNAL', `${operator}: no selection rule applies.`);
}
