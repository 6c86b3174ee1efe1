// A job whose ranks run the real control plane, on simulated time and a simulated network. Each
// shrinks after every failure, and exits some time after its last.
import type { Connection } from '@hcomm/base-comm/internal';
import { vi } from 'vitest';
import { GroupRouter } from '../../src/common/group-router.js';
import { Directory, type World } from '../../src/common/world.js';
import { FlightRecorder } from '../../src/dfx/flight-recorder.js';
import { Monitor } from '../../src/dfx/monitor.js';
import { Dialler } from '../../src/network/dialler.js';
import { network, type Socket } from './network.js';
import { OUTSIDE, scheduler } from './scheduler.js';

vi.mock('node:timers/promises', async () => {
  const { scheduler } = await import('./scheduler.js');
  return { setTimeout: (milliseconds: number) => scheduler.sleep(milliseconds) };
});
vi.mock('../../src/common/clock.js', async () => {
  const { scheduler } = await import('./scheduler.js');
  return { runningMs: () => scheduler.runningMs };
});
vi.mock('@hcomm/base-comm/internal', async (original) => {
  const real = await original<typeof import('@hcomm/base-comm/internal')>();
  const { network } = await import('./network.js');
  const dial = async ({ port }: { port: number }, _: unknown, signal: AbortSignal) => {
    const outcome = await network.dial(port, signal);
    if (typeof outcome === 'string') throw new real.DialError(outcome, outcome);
    return outcome;
  };
  return { ...real, dial };
});

export const LIMIT_MS = 1000;
const LONGEST_MS = 60_000;
const STARTING = { state: 'starting', started: 0, finished: 0, chain: 0, transfers: [] };

export interface Fault {
  /** A cut parts `ranks` from the others, or with `pair` the first of them from the rest of them. */
  readonly kind: 'kill' | 'stop' | 'continue' | 'cut' | 'pair' | 'heal' | 'abort';
  readonly ranks: readonly number[];
  /** Since the fault before. */
  readonly afterMs: number;
}

export interface Schedule {
  /** Per rank: how long it takes to call `shrink`, and how long it works once the group has formed. */
  readonly ranks: readonly { readonly reactMs: number; readonly workMs: number }[];
  readonly faults: readonly Fault[];
  readonly latencies: readonly number[];
}

export interface History {
  /** Per rank, the world ranks of each group that `shrink` gave it. */
  readonly groups: number[][][];
  /** Per rank, why it last could not shrink. */
  readonly refusals: (string | undefined)[];
}

class Rank {
  readonly groups: number[][] = [];
  refusal: string | undefined;
  monitor: Monitor;
  readonly #monitors = new GroupRouter<Monitor, undefined>();

  constructor(
    private readonly world: World,
    private readonly rank: number,
  ) {
    network.listeners.set(rank, (socket) => void this.#serve(socket).catch(() => socket.close()));
    this.monitor = this.#open([...world.members.keys()]);
  }

  async live({ reactMs, workMs }: Schedule['ranks'][number]) {
    for (let endsAt = Infinity, tries = 0; tries < 3;) {
      while (!this.monitor.failure && scheduler.now < endsAt) await scheduler.sleep(50);
      if (!this.monitor.failure) break;
      await scheduler.sleep(reactMs);
      const { shrinker, directory } = this.monitor;
      try {
        const { ranks } = await shrinker.run(10_000, new AbortController().signal);
        this.groups.push(ranks.map((rank) => directory.spec.worldRanks[rank]));
        this.refusal = undefined;
        this.monitor = this.#open(this.groups.at(-1)!, this.monitor);
        await this.monitor.ready(10_000);
        endsAt = scheduler.now + workMs;
      } catch (error) {
        this.refusal = (error as Error).message;
        await scheduler.sleep(1000 * tries++);
      }
    }
    await Promise.all([...this.#monitors.open.values()].map((monitor) => monitor.leave()));
    network.kill(this.rank);
  }

  #open(worldRanks: number[], predecessor?: Monitor) {
    const [id, rank] = [String(this.groups.length), worldRanks.indexOf(this.rank)];
    const spec = { id, name: id, rank, worldRanks, localRanks: [rank], lostPlanes: [] };
    const dialler = new Dialler(this.rank, { job: '', secret: '' });
    dialler.meet(this.world.members);
    const directory = new Directory(this.world, spec, dialler);
    const ignore = () => undefined;
    const events = {
      onFailure: ignore,
      onDeparture: ignore,
      onStuckSend: ignore,
      activities: () => [],
    };
    const recorder = new FlightRecorder(worldRanks.length);
    const monitor = new Monitor(directory, recorder, LIMIT_MS, ignore, events, predecessor);
    this.#monitors.add(id, monitor);
    return monitor;
  }

  async #serve(socket: Socket) {
    const request = await socket.next();
    if (request.type === 'link') {
      const connection = socket as unknown as Connection;
      return this.#monitors.route(request.group, (monitor) => monitor!.accept(connection, request));
    }
    const report = this.#monitors.open.get(request.group)?.answer(request.question) ?? STARTING;
    socket.send({ type: 'report', report });
    // Unlike a process's end, this loses nothing.
    await socket.next();
  }
}

function strike({ kind, ranks }: Fault, job: Rank[]) {
  const inside = (rank: number) => ranks.includes(rank);
  if (kind === 'heal') network.cut(() => false);
  if (kind === 'cut') network.cut((a, b) => inside(a) !== inside(b));
  if (kind === 'pair') network.cut((a, b) => [a, b].every(inside) && [a, b].includes(ranks[0]));
  for (const rank of ranks) {
    const failure = { code: 'HCCL_E_REMOTE', message: 'aborted', worldRanks: [rank] } as const;
    if (kind === 'kill') network.kill(rank);
    if (kind === 'stop' || kind === 'continue') scheduler[kind](rank);
    if (kind === 'abort') scheduler.after(0, () => job[rank].monitor.fail(failure), rank);
  }
}

export async function simulate({ ranks, faults, latencies }: Schedule): Promise<History> {
  const members = ranks.map((_, rank) => {
    const names = { hostId: `h${rank}`, hostName: `h${rank}`, pid: rank };
    return {
      ...names,
      addresses: ['127.0.0.1'],
      listening: [{ address: '127.0.0.1', control: rank }],
    };
  });
  const world = { id: 'job', members, heartbeatMs: LIMIT_MS / 4 } as unknown as World;
  const cancel = (handle?: { cancelled?: boolean }) => handle && (handle.cancelled = true);
  let [hops, draws] = [0, 0];
  scheduler.reset();
  network.reset();
  network.latency = () => latencies[hops++ % latencies.length];
  // Spies would record every call.
  const replacements = [
    [globalThis, 'setTimeout', (work: () => void, ms: number) => scheduler.after(ms, work)],
    [globalThis, 'setInterval', (work: () => void, ms: number) => scheduler.every(ms, work)],
    [globalThis, 'clearTimeout', cancel],
    [globalThis, 'clearInterval', cancel],
    [performance, 'now', () => scheduler.now],
    [Date, 'now', () => scheduler.now],
    [Math, 'random', () => (++draws * 0.618034) % 1],
  ] as const;
  const originals = replacements.map(([owner, name]) => Reflect.get(owner, name));
  for (const [owner, name, value] of replacements) Reflect.set(owner, name, value);
  try {
    const job: Rank[] = [];
    for (const [rank, habits] of ranks.entries()) {
      scheduler.after(0, () => void (job[rank] = new Rank(world, rank)).live(habits), rank);
    }
    // Every rank's `init` has returned by then.
    let at = 10 * Math.max(...latencies) + 1;
    for (const fault of faults)
      scheduler.after((at += fault.afterMs), () => strike(fault, job), OUTSIDE);
    await scheduler.run(at + LONGEST_MS, () => scheduler.dead.size === ranks.length);
    return { groups: job.map(({ groups }) => groups), refusals: job.map(({ refusal }) => refusal) };
  } finally {
    replacements.forEach(([owner, name], i) => Reflect.set(owner, name, originals[i]));
  }
}
