// What a healthy job costs while it waits, and what it keeps as it goes on.
import { joinAll, type Setting } from './job.js';
import { Puppet } from './puppet.js';
import type { Scope, Usage } from './rank/scope.js';

const SETTINGS: Record<string, Setting> = {
  'shared memory, async': {},
  'shared memory, Sync': { sync: true },
  'TCP, async': { tcp: true },
  'TCP, Sync': { tcp: true, sync: true },
  'no addon': { native: false },
};
const WAIT_MS = 3000;
const SAMPLES = 5;
const CYCLES = 200;

export interface FootprintReport {
  readonly waiting: readonly { readonly setting: string; readonly percentOfCore: number }[];
  /** Rank 0's, with the first sample after a warm-up. */
  readonly calls: readonly ({ readonly calls: number } & Usage)[];
  readonly cycles: readonly ({ readonly cycles: number } & Usage)[];
}

async function inJob<T>(
  size: number,
  setting: Setting,
  measure: (scope: Scope, ...args: number[]) => Promise<T>,
  ...args: number[]
): Promise<T> {
  const puppets = Array.from({ length: size }, () => new Puppet());
  try {
    await joinAll(puppets, setting);
    return (await Promise.all(puppets.map((puppet) => puppet.run(measure, ...args))))[0];
  } finally {
    await Promise.all(puppets.map((puppet) => puppet.kill()));
  }
}

async function shareWhileWaiting({ ops, comm, sleep }: Scope, waitMs: number): Promise<number> {
  await ops.barrier(comm);
  const [began, before] = [performance.now(), process.cpuUsage()];
  if (comm.rank === comm.size - 1) await sleep(waitMs);
  await ops.barrier(comm);
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / (performance.now() - began)) / 10;
}

async function usageOverCalls(
  { work, usage }: Scope,
  total: number,
  samples: number,
): Promise<FootprintReport['calls']> {
  const steps = Math.ceil(total / samples);
  const rows = [];
  for (let seed = 0; seed <= samples; seed++) {
    await work({ seed, steps: seed === 0 ? steps / 4 : steps, counts: [0, 1, 2, 7, 30, 100] });
    rows.push({ calls: seed * steps, ...(await usage()) });
  }
  return rows;
}

async function usageOverCycles(
  { ops, comm, usage }: Scope,
  cycles: number,
): Promise<FootprintReport['cycles']> {
  const rows = [];
  for (let round = 0; round < 3; round++) {
    for (let cycle = 0; cycle < cycles; cycle++) {
      const half = await comm.split({ color: comm.rank % 2 });
      await ops.allReduce(half, new Float32Array(1000));
      await half.destroy();
    }
    await ops.barrier(comm);
    rows.push({ cycles: round * cycles, ...(await usage()) });
  }
  return rows;
}

export async function measureFootprint(calls: number): Promise<FootprintReport> {
  const waiting = [];
  for (const [name, setting] of Object.entries(SETTINGS)) {
    waiting.push({
      setting: name,
      percentOfCore: await inJob(4, setting, shareWhileWaiting, WAIT_MS),
    });
  }
  return {
    waiting,
    calls: await inJob(2, {}, usageOverCalls, calls, SAMPLES),
    cycles: await inJob(4, {}, usageOverCycles, CYCLES),
  };
}
