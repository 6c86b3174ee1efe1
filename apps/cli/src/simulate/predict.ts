import { HcclError } from '@hcomm/plugin-api';
import { repeatOf } from '@hcomm/plugin-api/internal';
import {
  simulate,
  type SimulatedRank,
  type SimulateOptions,
  type VirtualRank,
} from '@hcomm/virtual';
import { formatBytes } from '../figures.js';
import type { Progress } from '../progress.js';
import { type CommandLine, planOnAllCores } from './shared-planning.js';
import type { SimulatedCall } from './subject.js';

export interface Prediction {
  readonly algorithm: string;
  readonly seconds: number;
  readonly messages: number;
  readonly bytesSent: number;
  /** Set if the figures come from two smaller sizes. */
  readonly extrapolated?: true;
}

/** One size. It extends the prediction for the algorithm that `--algo` or the selector chose. */
export interface Row extends Prediction {
  readonly bytes: number;
  readonly why: string;
  /** Fastest first. */
  readonly algorithms: readonly (Prediction & { readonly chosen: boolean })[];
  readonly skipped: readonly { readonly algorithm: string; readonly why: string }[];
}

/** Each limit is about 2 GB: tasks in all ranks' programs, and tasks under way at once. */
const MAX_TASKS = 2 ** 24;
const MAX_TASKS_AT_ONCE = 2 ** 22;
/** Over all windows. Above it, an algorithm takes too long to be ranked without being asked for. */
const MAX_TASKS_RANKED = 2 ** 24;

/** A long repeat settles into a rhythm, so a few of its passes tell how long all take. */
const EXTRAPOLATION = { minTasks: 2 ** 19, minPasses: 48, samplePasses: [4, 8] };

/** From here on planning takes seconds. Long programs would take as long to send between threads. */
const SHARED_PLANNING = { minRanks: 2048, maxTasksPerRank: 256 };

export class Predictor {
  /** `commandLine` is left out if other threads could not make the same calls from it. */
  constructor(
    private readonly options: SimulateOptions,
    private readonly progress: Progress,
    private readonly commandLine: CommandLine | undefined,
  ) {}

  async row(
    call: SimulatedCall,
    algo: string | undefined,
    observers: Partial<SimulateOptions>,
  ): Promise<Row> {
    const { algorithm, why } = call.choice(algo);
    const tooLarge = this.#whyNot(call, algorithm, Infinity);
    if (tooLarge) {
      throw new Error(
        `Cannot simulate ${algorithm}: ${tooLarge}. Take fewer ranks or another --algo.`,
      );
    }
    const chosen = await this.#predict(call, algorithm, observers);
    const algorithms = [{ ...chosen, chosen: true }];
    const skipped = [];
    for (const other of algo === undefined ? call.algorithms() : []) {
      if (other === algorithm) continue;
      try {
        const samples = this.#samplesOf(call, other);
        const why = this.#whyNot(samples.at(-1)!, other, MAX_TASKS_RANKED);
        if (why) skipped.push({ algorithm: other, why });
        else algorithms.push({ ...(await this.#estimate(call, other, samples)), chosen: false });
      } catch (error) {
        if (!(error instanceof HcclError)) throw error;
        skipped.push({ algorithm: other, why: error.message.replace(/\.$/, '') });
      }
    }
    // Rounding must not put a twin ahead of the chosen one.
    const rounded = ({ seconds }: Prediction): number => Number(seconds.toPrecision(9));
    algorithms.sort((a, b) => rounded(a) - rounded(b));
    return { ...chosen, why, bytes: call.bytes, algorithms, skipped };
  }

  /** The call itself, or two smaller ones if it has a long repeat. */
  #samplesOf(call: SimulatedCall, algorithm: string): SimulatedCall[] {
    const { size } = this.options.rankGraph;
    const { tasks, run } = loadOf(call.threadsOf(size - 1, algorithm));
    const { minTasks, minPasses, samplePasses } = EXTRAPOLATION;
    if (run * size < minTasks || run < minPasses * tasks) return [call];
    const samples = samplePasses.map((passes) =>
      call.resized(Math.floor((call.bytes * passes * tasks) / run)),
    );
    return samples[0].bytes < samples[1].bytes ? samples : [call];
  }

  async #estimate(
    call: SimulatedCall,
    algorithm: string,
    [small, large]: readonly SimulatedCall[],
  ): Promise<Prediction> {
    const a = await this.#predict(small, algorithm, {});
    if (!large) return a;
    const b = await this.#predict(large, algorithm, {});
    const reach = (call.bytes - small.bytes) / (large.bytes - small.bytes);
    const at = (figure: 'seconds' | 'messages' | 'bytesSent'): number =>
      a[figure] + reach * (b[figure] - a[figure]);
    const [messages, bytesSent] = [Math.round(at('messages')), Math.round(at('bytesSent'))];
    return { algorithm, seconds: at('seconds'), messages, bytesSent, extrapolated: true };
  }

  async #predict(
    call: SimulatedCall,
    algorithm: string,
    more: Partial<SimulateOptions>,
  ): Promise<Prediction> {
    const { options, progress, commandLine } = this;
    const { size } = options.rankGraph;
    const task = `${algorithm} at ${formatBytes(call.bytes)}`;
    const onRank = (rank: number): void => progress.show(`Planning ${task}`, rank / size);
    const shares =
      commandLine &&
      size >= SHARED_PLANNING.minRanks &&
      loadOf(call.threadsOf(size - 1, algorithm)).tasks <= SHARED_PLANNING.maxTasksPerRank;
    const planned = shares
      ? await planOnAllCores(call, { commandLine, bytes: call.bytes, algorithm, size }, onRank)
      : new Map<number, SimulatedRank>();
    function* ranks(): Iterable<SimulatedRank> {
      for (let rank = 0; rank < size; rank++) {
        if (!planned.has(rank)) onRank(rank);
        yield planned.get(rank) ?? { threads: call.threadsOf(rank, algorithm) };
      }
    }
    const onProgress = (fraction: number): void => progress.show(`Simulating ${task}`, fraction);
    const report = simulate(ranks(), { ...options, ...more, onProgress });
    return {
      algorithm,
      seconds: report.seconds,
      messages: report.messages,
      bytesSent: report.bytes,
    };
  }

  /** Judges by the lesser of two ranks, since one may be a root that is unlike the rest. */
  #whyNot(call: SimulatedCall, algorithm: string, maxTasksRun: number): string | undefined {
    const { size } = this.options.rankGraph;
    const [a, b] = [size >> 1, size - 1].map((rank) => loadOf(call.threadsOf(rank, algorithm)));
    const total = (measure: keyof Load): number => size * Math.min(a[measure], b[measure]);
    const millions = (measure: keyof Load): string =>
      `about ${Math.round(total(measure) / 1e6)} million tasks`;
    if (total('tasks') > MAX_TASKS || total('atOnce') > MAX_TASKS_AT_ONCE) {
      return `its programs have ${millions('tasks')}, too many to hold`;
    }
    if (total('run') > maxTasksRun) return `it runs ${millions('run')}; ask for it with --algo`;
    return undefined;
  }
}

type Load = Record<'tasks' | 'atOnce' | 'run', number>;

function loadOf(threads: VirtualRank['threads']): Load {
  const load = { tasks: 0, atOnce: 0, run: 0 };
  for (const program of threads) {
    const tasks = program.steps.reduce((sum, step) => sum + step.length, 0);
    load.tasks += tasks;
    load.atOnce += program.steps.reduce((most, step) => Math.max(most, step.length), 0);
    load.run += tasks * repeatOf(program).passes;
  }
  return load;
}
