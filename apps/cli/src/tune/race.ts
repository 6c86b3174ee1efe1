import { allReduce, barrier, type Communicator } from '@hccl/ops';

/** An algorithm's call. It gives a promise unless it is a Sync call. */
export type Runner = () => unknown;

export interface RaceSettings {
  readonly rounds: number;
  readonly sampleMs: number;
  readonly sync?: boolean;
}

interface Entrant {
  readonly run: Runner;
  calls: number;
  readonly samples: number[];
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

  /** Every sample lengthens its loop as needed: one that V8's compiler disturbed only looked long. */
  const sample = async (entrant: Entrant): Promise<number> => {
    for (;;) {
      const { run, calls } = entrant;
      const ms = await time(run, calls);
      if (ms >= sampleMs / 2) return ms / calls / 1000;
      entrant.calls = Math.ceil(calls * Math.min(MAX_GROWTH, sampleMs / ms));
    }
  };

  const entrants = runners.map((run): Entrant => ({ run, calls: 1, samples: [] }));
  for (const entrant of entrants) {
    // The first call plans, and opens channels.
    await entrant.run();
    await sample(entrant);
  }

  let field = entrants;
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < field.length; turn++) {
      const entrant = field[(turn + round) % field.length];
      entrant.samples.push(await sample(entrant));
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
