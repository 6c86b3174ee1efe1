import type { Collective } from '@hccl/ops';
import { plan } from '@hccl/ops/plan';
import type { OperatorPlanner } from '@hccl/ops/plan';
import { HcclError } from '@hcomm/plugin-api';
import { VerificationError } from '@hcomm/virtual';
import { bare } from '../choose.js';
import type { CheckedCall } from '../html/verify-page.js';
import { type Plannable, programsOf } from '../operators/plannable.js';
import { callOf, describeTrial, type Trial } from '../operators/trial.js';
import type { Cluster } from './clusters.js';
import { acrossWindows, customTrialsOf, refusalOfTrial } from './custom-sweep.js';
import { selectedTrialsOf, trialsOf } from './sweep.js';
import { verifyTrial } from './trial.js';

export interface Failure extends Partial<
  Pick<VerificationError, 'fault' | 'place' | 'slice' | 'cycle'>
> {
  readonly cluster: string;
  readonly operator: string;
  readonly algorithm: string;
  readonly call: string;
  readonly message: string;
}

export interface Scope {
  /** Only this algorithm, as the user wrote it. */
  readonly algo?: string;
  /** Of a built-in operator, only these algorithms that a module added. */
  readonly added?: readonly string[];
  readonly parameters?: Trial['parameters'];
}

/** Verifies one operator on cluster after cluster, and keeps count. */
export class Tally {
  calls = 0;
  readonly failures: Failure[] = [];
  /** What a page can draw: each failure's call, and one that passed. */
  readonly failedCalls = new Map<Failure, CheckedCall>();
  example: CheckedCall | undefined;
  #exampleIsTelling = false;
  /** Why `algo` could not run on some cluster. */
  refusal: Error | undefined;
  readonly #tried = new Set<string>();
  readonly #invalid: string[] = [];
  #declaresAnything = false;

  constructor(
    private readonly operator: Plannable,
    private readonly scope: Scope,
  ) {}

  /** Those that were checked, in the operator's order. */
  get algorithms(): string[] {
    const known = this.operator.algorithms;
    return [...this.#tried].sort((a, b) => known.indexOf(a) - known.indexOf(b));
  }

  /** What the calls that passed do not show, as sentences. */
  get unchecked(): string[] {
    const { name, planner, algorithms } = this.operator;
    const { algo, added, parameters = {} } = this.scope;
    const wanted = algo === undefined ? (planner ? algorithms : (added ?? [])) : [];
    const notes = wanted
      .filter((each) => !this.#tried.has(each) && (this.calls > 0 || !planner))
      .map((each) => `${name} with ${each}, which ran none of these calls.`);
    if (!planner) return notes;
    if (this.#invalid.length > 0) {
      const [first] = this.#invalid;
      notes.push(`${this.#invalid.length} calls that ${name} refuses, such as: ${first}`);
    }
    const fixed = Object.keys(planner.definition.parameters ?? {}).filter(
      (p) => !(p in parameters),
    );
    if (fixed.length > 0) {
      notes.push(`${name} with other values of ${fixed.join(', ')}. Try them with --set.`);
    }
    if (this.calls > this.failures.length && !this.#declaresAnything) {
      notes.push(`the result of ${name}, which declares no output.`);
    }
    return notes;
  }

  add(cluster: Cluster): void {
    const { planner } = this.operator;
    if (planner) this.#addCustom(planner, cluster);
    else this.#addBuiltIn(this.operator.name as Collective, cluster);
  }

  #addBuiltIn(operator: Collective, cluster: Cluster): void {
    const { algo, added } = this.scope;
    const { graph } = cluster;
    const own = added?.filter((name) => bare(name) === bare(algo ?? name)) ?? [];
    if (own.length > 0) {
      const able = this.operator.algorithmsFor({ dtype: 'fp32', count: 0 }, graph);
      for (const name of own.filter((each) => able.includes(each))) {
        for (const trial of trialsOf(operator, graph, name)) this.#check(trial, cluster);
      }
      for (const trial of algo === undefined ? selectedTrialsOf(operator) : []) {
        this.#guard(trial, cluster, () => {
          if (own.includes(this.operator.plan(trial, graph, 0).algorithm))
            this.#check(trial, cluster);
        });
      }
      return;
    }
    const refused = algo === undefined ? undefined : refusalOf(operator, algo, cluster);
    this.refusal ??= refused;
    for (const trial of refused ? [] : trialsOf(operator, graph, algo)) this.#check(trial, cluster);
  }

  #addCustom(planner: OperatorPlanner, cluster: Cluster): void {
    const { algo, parameters } = this.scope;
    const { graph } = cluster;
    const wanted = planner.algorithms.filter((name) => bare(name) === bare(algo ?? name));
    if (wanted.length === 0) {
      const known = planner.algorithms.join(', ');
      this.refusal ??= new Error(`${planner.name} has no algorithm "${algo}", only ${known}.`);
      return;
    }
    const isValid = (trial: Trial): boolean => {
      const refusal = refusalOfTrial(planner, trial, graph);
      if (refusal) this.#invalid.push(refusal);
      return !refusal;
    };
    const windowed = new Set<string>();
    for (const selected of customTrialsOf(planner, graph.size, parameters)) {
      this.#guard(selected, cluster, () => {
        if (!isValid(selected)) return;
        if (algo === undefined && wanted.length > 1) this.#check(selected, cluster);
        for (const name of this.operator.algorithmsFor(selected, graph)) {
          const trial = { ...selected, algo: name };
          if (!wanted.includes(name) || !this.#check(trial, cluster)) continue;
          const { outputs, waitsForAll } = this.operator.resultOf(trial, graph, graph.size - 1);
          this.#declaresAnything ||= outputs.length > 0 || waitsForAll === true;
          this.#declaresAnything ||= this.operator.resultOf(trial, graph, 0).outputs.length > 0;
          if (windowed.has(name) || trial.count < 1000) continue;
          windowed.add(name);
          for (const large of acrossWindows(planner, trial, graph).filter(isValid)) {
            if (this.operator.algorithmsFor(large, graph).includes(name))
              this.#check(large, cluster);
          }
        }
      });
    }
  }

  #check(trial: Trial, cluster: Cluster): boolean {
    return this.#guard(trial, cluster, () => {
      const { algorithm } = verifyTrial(this.operator, trial, cluster.graph);
      this.#tried.add(algorithm);
      this.calls++;
      if (this.#exampleIsTelling) return;
      this.example = this.#checkedCall(trial, cluster, algorithm);
      this.#exampleIsTelling = cluster.graph.size >= 4 && trial.count >= 1000;
    });
  }

  /** Counts whatever `work` throws as a failed call. */
  #guard(trial: Trial, cluster: Cluster, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      const { fault, place, slice, cycle } =
        error instanceof VerificationError ? error : ({} as Failure);
      const { algo } = trial;
      if (algo !== undefined && this.operator.algorithms.includes(algo)) this.#tried.add(algo);
      this.calls++;
      const failure = {
        cluster: cluster.name,
        operator: this.operator.name,
        algorithm: algo ?? 'the selected algorithm',
        call: describeTrial(this.#asCalled(trial, cluster)),
        message: error instanceof Error ? error.message : String(error),
        ...{ fault, place, slice, cycle },
      };
      this.failures.push(failure);
      this.failedCalls.set(failure, {
        ...this.#checkedCall(trial, cluster, failure.algorithm),
        error,
      });
      return false;
    }
  }

  #checkedCall(trial: Trial, { name, graph }: Cluster, algorithm: string): CheckedCall {
    return {
      title: `${this.operator.name} with ${algorithm} on ${name} (${describeTrial(trial)})`,
      ranks: () => programsOf(this.operator, trial, graph).ranks,
    };
  }

  #asCalled(trial: Trial, { graph }: Cluster): Trial {
    try {
      return this.operator.planner?.example(trial, graph.size, 0) ?? trial;
    } catch {
      return trial;
    }
  }
}

/** Why an operator cannot run `algo` on a cluster. */
function refusalOf(operator: Collective, algo: string, { graph }: Cluster): Error | undefined {
  try {
    plan(callOf({ operator, algo, dtype: 'fp32', count: 0 }, graph.size, 0), graph, 0);
    return undefined;
  } catch (error) {
    if (error instanceof HcclError) return error;
    throw error;
  }
}
