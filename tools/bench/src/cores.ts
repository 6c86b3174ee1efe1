import { existsSync, readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Command, compileC, run } from '@hccl/test-cluster';
import type { Distance } from './suite.js';

export const nativeSource = (name: string): string =>
  fileURLToPath(new URL(`../native/${name}`, import.meta.url));

/** Expands a list such as `0-3,8`. */
function cpusIn(list: string): number[] {
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}

/** The CPUs that every contender runs on: two that we may use, of different cores if possible. */
function twoCores(): [number, number] {
  const status = readFileSync('/proc/self/status', 'utf8');
  const [first, ...others] = cpusIn(/^Cpus_allowed_list:\s*(\S+)/m.exec(status)?.[1] ?? '0');
  if (others.length === 0) throw new Error('The benchmarks need two CPUs, and may use only one.');
  const topology = `/sys/devices/system/cpu/cpu${first}/topology/thread_siblings_list`;
  const siblings = existsSync(topology) ? cpusIn(readFileSync(topology, 'utf8')) : [];
  return [first, others.find((cpu) => !siblings.includes(cpu)) ?? others[0]];
}

/** Ranks alternate between the two cores. When they must share, that suits MPI better than floating. */
export function pinned(rank: number, command: Command): Command {
  return ['taskset', '--cpu-list', String(twoCores()[rank % 2]), ...command];
}

/** For a rank with several busy threads, which the kernel places. */
export function floating(command: Command): Command {
  return ['taskset', '--cpu-list', twoCores().join(), ...command];
}

/** A cache line's round trip is about 100 ns through a shared cache, and 400 ns or more without. */
const FAR_NANOSECONDS = 250;

/** A virtual machine's cores move, and shared memory is several times slower when they are apart. */
export async function probeDistance(): Promise<Distance> {
  const probe = await compileC(nativeSource('core-probe.c'));
  const nanoseconds = Number(await run([probe, ...twoCores().map(String)]));
  return nanoseconds < FAR_NANOSECONDS ? 'near' : 'far';
}

/** How much of the two cores others use while we do nothing. Ranks that spin suffer most from it. */
export async function busyPercent(): Promise<number> {
  const WATCH_MS = 500;
  const idleMs = (): number => twoCores().reduce((sum, cpu) => sum + cpus()[cpu].times.idle, 0);
  const before = idleMs();
  await setTimeout(WATCH_MS);
  return Math.max(0, Math.round(100 - (100 * (idleMs() - before)) / (2 * WATCH_MS)));
}
