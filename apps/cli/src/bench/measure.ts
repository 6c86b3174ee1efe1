import { allReduce, explain, type Communicator } from '@hccl/ops';
import { ELEMENT_BYTES, type DataType, type ReduceOp } from '@hcomm/plugin-api';
import { callOf } from './calls.js';
import { Patterns } from './patterns.js';
import { countsOf, type Series, type Settings } from './settings.js';
import type { Placing, Shape } from './shapes.js';
import { timeCalls, type Timing } from './timing.js';
import { Trial, type Workspace } from './trial.js';

export interface Measurement extends Timing {
  /** In GB/s, 10^9 bytes a second. */
  readonly algbw: number;
  readonly busbw: number;
  /** Wrong elements on all ranks together; `null` if results were not checked. */
  readonly wrong: number | null;
}

/** One size. Whatever the operator does not have is `null`. */
export interface Row extends Record<Placing, Measurement | null> {
  readonly bytes: number;
  readonly count: number;
  readonly dtype: DataType;
  readonly op: ReduceOp | null;
  readonly root: number | null;
  readonly algorithm: string | null;
  readonly why: string | null;
}

/** Every rank runs this, and gets the same rows. */
export async function* measureRows(comm: Communicator, settings: Settings): AsyncIterable<Row> {
  const { rank, size } = comm;
  const { benchmark, root } = settings;
  const bytesOf = (count: number, dtype: DataType): number =>
    count * ELEMENT_BYTES[dtype] * (benchmark.blocks ? size : 1);
  const memory = allocate(
    Math.max(
      ...settings.series.map(({ dtype }) => bytesOf(countsOf(settings, dtype, size).pop()!, dtype)),
    ),
  );

  for (const series of settings.series) {
    const { dtype, op } = series;
    const workspace = { rank, dtype, memory, patterns: new Patterns(series, size) };
    for (const count of countsOf(settings, dtype, size)) {
      const bytes = bytesOf(count, dtype);
      const shape = benchmark.shape(count, { rank, size, root });
      const measure = async (placing: Placing): Promise<Measurement | null> => {
        if ((benchmark.only ?? placing) !== placing) return null;
        const trial = new Trial(workspace, shape, placing);
        const call = callOf(comm, settings, series, trial);
        trial.fill();
        const timing = await timeCalls(comm, call, settings);
        const wrong = settings.check ? await countWrong(comm, trial, call) : null;
        const algbw = bytes / timing.microseconds / 1000;
        return { ...timing, algbw, busbw: algbw * benchmark.busFactor(size), wrong };
      };
      yield {
        ...{ bytes, count, dtype, op: op ?? null, root: benchmark.rooted ? root : null },
        ...choiceOf(comm, settings, series, count, shape),
        outOfPlace: await measure('outOfPlace'),
        inPlace: await measure('inPlace'),
      };
    }
  }
}

/** One more call on fresh inputs, because in-place calls have changed them. */
async function countWrong(comm: Communicator, trial: Trial, call: () => unknown): Promise<number> {
  trial.fill();
  await call();
  const [wrong] = await allReduce(comm, Float64Array.of(trial.countWrong()));
  return wrong;
}

function choiceOf(
  comm: Communicator,
  { benchmark, algo, root }: Settings,
  series: Series,
  count: number,
  { options }: Shape,
): Pick<Row, 'algorithm' | 'why'> {
  const { operator, rooted } = benchmark;
  if (operator === 'send' || operator === 'batchSendRecv') return { algorithm: null, why: null };
  const counts = options?.counts ?? options?.sendCounts;
  const amount = counts && operator !== 'allToAllVC' ? { counts } : { count };
  const call = { operator, ...amount, ...series, root: rooted ? root : undefined, algo };
  const { algorithm, why } = explain(comm, call);
  return { algorithm, why };
}

function allocate(bytes: number): Workspace['memory'] {
  try {
    return [new Uint8Array(bytes).buffer, new Uint8Array(bytes).buffer];
  } catch (cause) {
    throw new Error(`Cannot allocate two arrays of ${bytes} bytes. Lower -e.`, { cause });
  }
}
