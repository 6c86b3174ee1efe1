import { allReduce, type Communicator } from '@hccl/ops';
import type { DataType, ReduceOp } from '@hcomm/plugin-api';
import { Arena } from './arena.js';
import { builtInCases, type Run } from './cases.js';
import { customCases } from './custom-case.js';
import type { Settings } from './settings.js';
import type { Placing } from './shapes.js';
import { timeCalls, type Timing } from './timing.js';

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

/** V8 compiles for a tenth of a second, on cores that the ranks may need. */
const TIMINGS_WHILE_COMPILING = 3;

/** Every rank runs this, and gets the same measurements. */
export async function* measureRows(comm: Communicator, settings: Settings): AsyncIterable<Row> {
  const { benchmark } = settings;
  const arena = new Arena(comm, settings.alloc ?? false);
  const root = benchmark.rooted ? settings.root : null;
  let discard = settings.iters === undefined ? TIMINGS_WHILE_COMPILING : 0;

  for (const series of settings.series) {
    const { dtype, op = null } = series;
    const cases =
      'custom' in benchmark
        ? customCases(comm, benchmark.custom, settings, series, arena)
        : builtInCases(comm, benchmark, settings, series, arena);
    for await (const { bytes, count, algorithm, why, runOf } of cases) {
      const measure = async (placing: Placing): Promise<Measurement | null> => {
        const run = runOf(placing);
        if (!run) return null;
        run.fill();
        for (; discard > 0; discard--) await timeCalls(comm, run.call, settings);
        const timing = await timeCalls(comm, run.call, settings);
        const wrong = settings.check ? await countWrong(comm, run) : null;
        const algbw = bytes / timing.seconds / 1e9;
        return { ...timing, algbw, busbw: algbw * benchmark.busFactor(comm.size), wrong };
      };
      yield {
        ...{ bytes, count, dtype, op, root, algorithm, why },
        outOfPlace: await measure('outOfPlace'),
        inPlace: await measure('inPlace'),
      };
    }
  }
}

/** One more call on fresh inputs, because in-place calls have changed them. */
async function countWrong(comm: Communicator, run: Run): Promise<number> {
  run.fill();
  await run.call();
  const [wrong] = await allReduce(comm, Float64Array.of(run.countWrong()));
  return wrong;
}
