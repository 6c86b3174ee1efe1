import type { Collective } from '@hccl/ops';
import { plan } from '@hccl/ops/plan';
import type { OperatorPlanner } from '@hccl/ops/plan';
import { HcclError } from '@hcomm/plugin-api';
import { VerificationError } from '@hcomm/virtual';
import { bare } from '../choose.js';
import type { CheckedCall } from '../html/verify-page.js';
import { type Plannable, programsOf } from '../operators/plannable.js';
import { callOf, describeTrial, type Trial } from '../operators/trial.js';
import { counted } from '../phrases.js';
import type { Arithmetic } from './arithmetic.js';
import type { Cluster } from './clusters.js';
import { bytesOfTrial, Coverage } from './coverage.js';
import { acrossWindows, customTrialsOf, refusalOfTrial } from './custom-sweep.js';
import { purePlan } from './purity.js';
import { type Survey, Surveyor } from './survey.js';
import { largeTrialsOf, trialsOf } from './sweep.js';
import { lengthOf, verifyTrial, workOf } from './trial.js';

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
  /** The algorithms of a module. If there are any, a built-in operator's others are left out. */
  readonly own: readonly string[];
  readonly arithmetics: readonly Arithmetic[];
  readonly parameters?: Trial['parameters'];
}

/** A call of a survey that one algorithm can run. */
interface Candidate {
  readonly trial: Trial;
  readonly algorithm: string;
  readonly work: number;
  /** Its place in the survey. */
  readonly order: number;
}

/** However long they take, a survey makes this many calls of each algorithm. */
const FEWEST_CALLS = 3;
/** The deep surveys take the cluster that comes closest to this: small, and no power of two. */
const DEEP_RANKS = 5;
/** Built-in algorithms are many, and some take seconds on more ranks. */
const MOST_BUILT_IN_RANKS = 32;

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
  /** By algorithm. Only those that ran a call have an entry. */
  readonly coverage = new Map<string, Coverage>();
  /** Those of the module's algorithms that are asked for. */
  readonly #wanted: readonly string[];
  readonly #invalid: string[] = [];
  #declaresAnything = false;

  constructor(
    private readonly operator: Plannable,
    private readonly scope: Scope,
    private readonly clusters: readonly Cluster[],
  ) {
    const { algo, own, arithmetics, parameters } = scope;
    const { planner } = operator;
    this.#wanted = own.filter((name) => bare(name) === bare(algo ?? name));
    const surveyor = new Surveyor(operator, arithmetics, parameters);
    for (const cluster of clusters) {
      if (planner) this.#addCustom(planner, cluster);
      else this.#addBuiltIn(operator.name as Collective, cluster);
      this.#survey(surveyor.broad(cluster.graph.size), cluster, this.#wanted);
    }
    const deepest = this.#wanted.map((name) => {
      const able = [...(this.coverage.get(name)?.clusters ?? [])];
      // One rank exchanges nothing.
      const distance = ({ graph: { size } }: Cluster): number =>
        size === 1 ? Infinity : Math.abs(size - DEEP_RANKS);
      return able.sort((a, b) => distance(a) - distance(b)).at(0);
    });
    for (const cluster of new Set(deepest.flatMap((each) => each ?? []))) {
      const names = this.#wanted.filter((_, index) => deepest[index] === cluster);
      for (const survey of surveyor.deep(cluster.graph.size)) this.#survey(survey, cluster, names);
    }
  }

  /** Those that were checked, in the operator's order. */
  get algorithms(): string[] {
    const known = this.operator.algorithms;
    return [...this.coverage.keys()].sort((a, b) => known.indexOf(a) - known.indexOf(b));
  }

  /** What the calls that passed do not show, as sentences. */
  get unchecked(): string[] {
    const { name, planner } = this.operator;
    const { algo, parameters = {} } = this.scope;
    const notes = this.#wanted.flatMap((algorithm) => {
      const ran = this.coverage.get(algorithm);
      const subject = `${name} with ${algorithm}`;
      if (!ran) {
        const tells = algo === undefined && (this.calls > 0 || !planner);
        return tells ? `${subject}, which ran none of these calls.` : [];
      }
      const idle = this.clusters.filter((cluster) => !ran.clusters.has(cluster));
      if (idle.length === 0 || ran.failed) return [];
      return `${subject} on ${counted(idle.length, 'cluster')} where it ran no call, such as ${idle[0].name}.`;
    });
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

  /** The calls that were left out to save time, as sentences. */
  get leftOut(): string[] {
    return [...this.coverage].flatMap(([algorithm, { leftOut, failed }]) =>
      leftOut && !failed ? `${this.operator.name} with ${algorithm} in ${leftOut}.` : [],
    );
  }

  #addBuiltIn(operator: Collective, cluster: Cluster): void {
    const { algo, arithmetics } = this.scope;
    const { graph, large } = cluster;
    if (this.#wanted.length > 0) {
      const able = large ? [] : this.operator.algorithmsFor({ dtype: 'fp32', count: 0 }, graph);
      for (const name of this.#wanted.filter((each) => able.includes(each))) {
        for (const trial of trialsOf(operator, graph, arithmetics, name))
          this.#check(trial, cluster);
      }
      return;
    }
    if (large && graph.size > MOST_BUILT_IN_RANKS) return;
    const refused = algo === undefined ? undefined : refusalOf(operator, algo, cluster);
    this.refusal ??= refused;
    const trials = refused
      ? []
      : (large ? largeTrialsOf : trialsOf)(operator, graph, arithmetics, algo);
    for (const trial of trials) this.#check(trial, cluster);
  }

  #addCustom(planner: OperatorPlanner, cluster: Cluster): void {
    const { algo, parameters, arithmetics } = this.scope;
    const { graph, large } = cluster;
    const wanted = this.#wanted;
    if (wanted.length === 0) {
      const known = planner.algorithms.join(', ');
      this.refusal ??= new Error(`${planner.name} has no algorithm "${algo}", only ${known}.`);
      return;
    }
    const isValid = (trial: Trial): boolean => this.#isValid(trial, cluster);
    const windowed = new Set<string>();
    for (const selected of large
      ? []
      : customTrialsOf(planner, graph.size, parameters, arithmetics)) {
      this.#guard(selected, cluster, () => {
        if (!isValid(selected)) return;
        if (algo === undefined && wanted.length > 1) this.#check(selected, cluster);
        for (const name of this.operator.algorithmsFor(selected, graph)) {
          const trial = { ...selected, algo: name };
          if (!wanted.includes(name) || !this.#check(trial, cluster)) continue;
          if (windowed.has(name) || trial.count < 1000) continue;
          windowed.add(name);
          for (const long of acrossWindows(planner, trial, graph).filter(isValid)) {
            if (this.operator.algorithmsFor(long, graph).includes(name)) this.#check(long, cluster);
          }
        }
      });
    }
  }

  /** One mistake fails many calls alike, so an algorithm that has failed gets no more. */
  #survey(survey: Survey, cluster: Cluster, wanted: readonly string[]): void {
    const names = wanted.filter((name) => !this.coverage.get(name)?.failed);
    const candidates = names.length > 0 ? this.#candidatesOf(survey, cluster, names) : [];
    for (const name of names) {
      const own = candidates.filter(({ algorithm }) => algorithm === name);
      let [calls, spent] = [0, 0];
      for (const { trial, work } of own.sort((a, b) => a.order - b.order)) {
        if (work > survey.mostPerCall || (calls >= FEWEST_CALLS && spent + work > survey.budget)) {
          this.coverage.get(name)?.leaveOut(bytesOfTrial(this.operator, trial, cluster), cluster);
          continue;
        }
        if (!this.#check(trial, cluster, name)) break;
        calls++;
        spent += work;
      }
    }
  }

  /** Plans each call on one rank, from the smallest up: a program may grow with its count. */
  #candidatesOf(
    { trials, mostPerCall }: Survey,
    cluster: Cluster,
    names: readonly string[],
  ): Candidate[] {
    const { operator } = this;
    const { graph } = cluster;
    const candidates: Candidate[] = [];
    let tooLong = false;
    for (const [order, given] of [...trials.entries()].sort(([, a], [, b]) => a.count - b.count)) {
      const planned = this.#guard(given, cluster, () => {
        const able = this.#isValid(given, cluster) ? operator.algorithmsFor(given, graph) : [];
        const wanted = names.filter((name) => able.includes(name));
        if (wanted.length === 0) return;
        const rank = order % graph.size;
        const selected = tooLong ? undefined : purePlan(operator, given, graph, rank);
        for (const algorithm of wanted) {
          const trial = algorithm === selected?.algorithm ? given : { ...given, algo: algorithm };
          const plan =
            selected && (trial === given ? selected : purePlan(operator, trial, graph, rank));
          const overRanks = (measure: typeof workOf): number =>
            plan?.threads.reduce((sum, each) => sum + measure(each) * graph.size, 0) ?? Infinity;
          candidates.push({ trial, algorithm, order, work: overRanks(workOf) });
          tooLong ||= overRanks(lengthOf) > 4 * mostPerCall;
        }
      });
      if (!planned) return [];
    }
    return candidates;
  }

  #isValid(trial: Trial, { graph }: Cluster): boolean {
    const { planner } = this.operator;
    const refusal = planner && refusalOfTrial(planner, trial, graph);
    if (refusal) this.#invalid.push(refusal);
    return !refusal;
  }

  #cover(algorithm: string, trial: Trial, cluster: Cluster): Coverage {
    const coverage = this.coverage.get(algorithm) ?? new Coverage();
    this.coverage.set(algorithm, coverage);
    coverage.add(trial, cluster);
    return coverage;
  }

  /** `expected` is the algorithm that is to run the trial, if that is known. */
  #check(trial: Trial, cluster: Cluster, expected = trial.algo): boolean {
    return this.#guard({ ...trial, algo: expected }, cluster, () => {
      const { operator } = this;
      const { graph } = cluster;
      const { algorithm } = verifyTrial(operator, trial, graph);
      this.#cover(algorithm, trial, cluster);
      this.calls++;
      this.#declaresAnything ||= [0, graph.size - 1].some((rank) => {
        const { outputs, waitsForAll } = operator.resultOf(trial, graph, rank);
        return outputs.length > 0 || waitsForAll === true;
      });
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
      const known = algo !== undefined && this.operator.algorithms.includes(algo);
      if (known) this.#cover(algo, trial, cluster).failed = true;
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
      graph,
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
