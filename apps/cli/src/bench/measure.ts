import { allReduce, type Communicator } from '@hccl/ops';
import type { DataType, ReduceOp } from '@hcomm/plugin-api';
import { Arena } from './arena.js';
import { builtInCases, type Run } from './cases.js';
import { customCases } from './custom-case.js';
import type { Series, Settings } from './settings.js';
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
  /** For a module's algorithm: what the call would get without the module. */
  readonly builtIn?: Record<Placing, Measurement | null> & { readonly algorithm: string };
}

type Measured = (Measurement | null)[];

/** V8 compiles for a tenth of a second, on cores that the ranks may need. */
const TIMINGS_WHILE_COMPILING = 3;
const TURNS = 3;

/** Every rank runs this, and gets the same measurements. */
export async function* measureRows(comm: Communicator, settings: Settings): AsyncIterable<Row> {
  const { benchmark, allRoots, cycles = 1 } = settings;
  const arena = new Arena(comm, settings.alloc ?? false);
  const roots = benchmark.rooted && allRoots ? [...Array(comm.size).keys()] : [settings.root];
  let discard = settings.iters === undefined ? TIMINGS_WHILE_COMPILING : 0;

  async function measure(run: Run | undefined, bytes: number): Promise<Measurement | null> {
    if (!run) return null;
    run.fill();
    for (; discard > 0; discard--) await timeCalls(comm, run.call, settings);
    const timing = await timeCalls(comm, run.call, settings);
    const wrong = settings.check > 0 ? await countWrong(comm, run, settings.check) : null;
    const algbw = bytes / timing.seconds / 1e9;
    return { ...timing, algbw, busbw: algbw * benchmark.busFactor(comm.size), wrong };
  }

  /** They take turns, as the machine's speed drifts, and each keeps its median turn. */
  async function measureBeside(runs: (Run | undefined)[], bytes: number): Promise<Measured> {
    const turns = runs.map((): Measured => []);
    for (let round = 0; round < (runs.length > 1 ? TURNS : 1); round++) {
      for (const [index, run] of runs.entries()) turns[index].push(await measure(run, bytes));
    }
    return turns.map((all) => {
      const sorted = all.filter((each) => each !== null).sort((a, b) => a.seconds - b.seconds);
      return sorted.find(({ wrong }) => wrong) ?? sorted.at(sorted.length >> 1) ?? null;
    });
  }

  async function* rowsOf(series: Series, root: number): AsyncIterable<Row> {
    const { dtype, op = null } = series;
    const cases =
      'custom' in benchmark
        ? customCases(comm, benchmark.custom, { ...settings, root }, series, arena)
        : builtInCases(comm, benchmark, { ...settings, root }, series, arena);
    for await (const { bytes, count, algorithm, why, runOf, builtIn } of cases) {
      const rivals = builtIn ? [runOf, builtIn.runOf] : [runOf];
      const both = (placing: Placing): Promise<Measured> =>
        measureBeside(
          rivals.map((each) => each(placing)),
          bytes,
        );
      const [outOfPlace, inPlace] = [await both('outOfPlace'), await both('inPlace')];
      yield {
        ...{ bytes, count, dtype, op, root: benchmark.rooted ? root : null, algorithm, why },
        ...{ outOfPlace: outOfPlace[0], inPlace: inPlace[0] },
        builtIn: builtIn && {
          algorithm: builtIn.algorithm!,
          outOfPlace: outOfPlace[1],
          inPlace: inPlace[1],
        },
      };
    }
  }

  for (let cycle = 0; cycle < cycles; cycle++) {
    for (const series of settings.series) for (const root of roots) yield* rowsOf(series, root);
  }
}

/** Further calls on fresh inputs, because in-place calls have changed them. */
async function countWrong(comm: Communicator, run: Run, calls: number): Promise<number> {
  let wrong = 0;
  for (let done = 0; done < calls; done++) {
    run.fill();
    await run.call();
    wrong += run.countWrong();
  }
  return (await allReduce(comm, Float64Array.of(wrong)))[0];
}
