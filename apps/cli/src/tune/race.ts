import { allReduce, barrier, type Communicator } from '@hccl/ops';

/** An algorithm's call. It gives a promise unless it is a Sync call. */
export type Runner = () => unknown;

export interface RaceSettings {
  readonly rounds: number;
  readonly sampleMs: number;
  readonly sync?: boolean;
}

/** A runner whose best sample is this many times the leader's, after two rounds, leaves the race. */
const HOPELESS = 2;
const MAX_GROWTH = 8;

/**
 * The median seconds of a call of each runner, the same on all ranks. They take turns, in an order
 * that changes each round, so that all meet the machine in the same state. The first never leaves.
 */
export async function race(
  comm: Communicator,
  runners: readonly Runner[],
  { rounds, sampleMs, sync }: RaceSettings,
): Promise<number[]> {
  /** The milliseconds that some calls take on the slowest rank. */
  const time = async (run: Runner, calls: number): Promise<number> => {
    await barrier(comm);
    const start = performance.now();
    if (sync) for (let done = 0; done < calls; done++) run();
    else for (let done = 0; done < calls; done++) await run();
    return (await allReduce(comm, Float64Array.of(performance.now() - start), { op: 'max' }))[0];
  };

  const entrants = [];
  for (const run of runners) {
    // The first call plans, and opens channels.
    await run();
    let [calls, ms] = [1, await time(run, 1)];
    while (ms < sampleMs / 2) {
      calls = Math.ceil(calls * Math.min(MAX_GROWTH, sampleMs / ms));
      ms = await time(run, calls);
    }
    entrants.push({ run, calls, samples: [] as number[] });
  }

  let field = entrants;
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < field.length; turn++) {
      const { run, calls, samples } = field[(turn + round) % field.length];
      samples.push((await time(run, calls)) / calls / 1000);
    }
    if (round === 0) continue;
    const lead = Math.min(...field.map(({ samples }) => median(samples)));
    field = field.filter(({ samples }, i) => i === 0 || Math.min(...samples) <= HOPELESS * lead);
  }
  return entrants.map(({ samples }) => median(samples));
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
