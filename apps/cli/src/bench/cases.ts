import { type Communicator, explain } from '@hccl/ops';
import { ELEMENT_BYTES } from '@hcomm/plugin-api';
import type { Arena } from './arena.js';
import { callOf } from './calls.js';
import { Patterns } from './patterns.js';
import { countsOf, type Series, type Settings } from './settings.js';
import type { Benchmark, Placing, Shape } from './shapes.js';
import { Trial } from './trial.js';

/** One call on this rank's arrays, with the means to fill and to check them. */
export interface Run {
  readonly call: () => unknown;
  readonly fill: () => void;
  readonly countWrong: () => number;
}

/** One size of one series. */
export interface Case {
  readonly bytes: number;
  readonly count: number;
  readonly algorithm: string | null;
  readonly why: string | null;
  /** Nothing if the operator lacks that form. */
  readonly runOf: (placing: Placing) => Run | undefined;
  /** The same call with the algorithm that it would get without the module. */
  readonly builtIn?: Pick<Case, 'algorithm' | 'runOf'>;
}

export async function* builtInCases(
  comm: Communicator,
  benchmark: Benchmark,
  settings: Settings,
  series: Series,
  arena: Arena,
): AsyncIterable<Case> {
  const { rank, size } = comm;
  const { dtype } = series;
  const counts = countsOf(settings, dtype, size);
  const bytesOf = (count: number): number =>
    count * ELEMENT_BYTES[dtype] * (benchmark.blocks ? size : 1);
  const largest = bytesOf(counts.at(-1)!);
  const memory = (await arena.take([largest, largest])).map(({ buffer }) => buffer);
  const workspace = { rank, dtype, memory, patterns: new Patterns(series, size) };

  for (const count of counts) {
    const shape = benchmark.shape(count, { rank, size, root: settings.root });
    const runWith =
      (algo: string | undefined) =>
      (placing: Placing): Run | undefined => {
        if ((benchmark.only ?? placing) !== placing) return undefined;
        const trial = new Trial(workspace, shape, placing);
        const call = callOf(comm, { ...settings, benchmark, algo }, series, trial);
        return { call, fill: () => trial.fill(), countWrong: () => trial.countWrong() };
      };
    const choice = choiceOf(comm, benchmark, settings, series, count, shape);
    const own = { bytes: bytesOf(count), count, ...choice, runOf: runWith(settings.algo) };
    if (!settings.compares) {
      yield own;
      continue;
    }
    const unforced = { ...settings, algo: undefined };
    const { algorithm } = choiceOf(comm, benchmark, unforced, series, count, shape, true);
    yield { ...own, builtIn: { algorithm, runOf: runWith(algorithm!) } };
  }
}

function choiceOf(
  comm: Communicator,
  { operator, rooted }: Benchmark,
  { algo, root }: Settings,
  series: Series,
  count: number,
  { options }: Shape,
  builtInOnly = false,
): Pick<Case, 'algorithm' | 'why'> {
  if (operator === 'send' || operator === 'batchSendRecv') return { algorithm: null, why: null };
  const counts = options?.counts ?? options?.sendCounts;
  const amount = counts && operator !== 'allToAllVC' ? { counts } : { count };
  const call = { operator, ...amount, ...series, root: rooted ? root : undefined, algo };
  const { algorithm, why } = explain(comm, { ...call, builtInOnly });
  return { algorithm, why };
}
