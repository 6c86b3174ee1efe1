import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { TraceSummary } from '../../src/trace/summary.js';
import { hccl, here } from '../html/support.js';

export const RANK = here('../trace/fixtures/rank.mjs');

interface Event {
  ph: string;
  cat: string;
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur: number;
  id: number;
  args: Record<string, string | number | boolean>;
}

export interface Slice extends Event {
  rank: number;
  thread: string;
  start: number;
  end: number;
  parent?: Slice;
}

const PARENTS = { call: undefined, step: 'call', wait: 'step' };

/**
 * Reads a trace by Perfetto's rules, and fails where Perfetto would drop or misplace something:
 * times are truncated to nanoseconds, slices must nest, and an arrow binds to the slice around it.
 */
export function importTrace(path: string) {
  const { traceEvents, otherData } = JSON.parse(readFileSync(path, 'utf8'));
  const events: Event[] = traceEvents;
  const nanoseconds = (micros: number) => Math.trunc(micros * 1000);
  const nameOf = (kind: string, id: 'pid' | 'tid') =>
    new Map(events.filter(({ name }) => name === kind).map((e) => [e[id], String(e.args.name)]));
  const [processes, threads] = [nameOf('process_name', 'pid'), nameOf('thread_name', 'tid')];
  const slices: Slice[] = [];
  const stacks = new Map<number, Slice[]>();
  const starts = new Map<number, Slice>();
  const arrows: { from: Slice; to: Slice }[] = [];
  const problems: string[] = [];

  for (const event of events
    .filter(({ ph }) => ph !== 'M' && ph !== 'I')
    .sort((a, b) => a.ts - b.ts)) {
    const start = nanoseconds(event.ts);
    const stack = (stacks.get(event.tid) ?? []).filter(({ end }) => end > start);
    stacks.set(event.tid, stack);
    const parent = stack.at(-1);
    const require = (holds: unknown, what: string) =>
      holds || problems.push(`${what}: ${JSON.stringify(event)}`);
    require(start >= 0 && parent?.start !== start, 'an ambiguous time');
    if (event.ph === 'X') {
      const rank = Number(/^rank (\d+)/.exec(processes.get(event.pid)!)![1]);
      const end = start + nanoseconds(event.dur);
      require(end > start && end <= (parent?.end ?? Infinity), 'does not nest');
      require(parent?.cat === PARENTS[event.cat], 'the wrong parent');
      stack.push({ ...event, rank, thread: threads.get(event.tid)!, start, end, parent });
      slices.push(stack.at(-1)!);
      continue;
    }
    const step = stack.find(({ cat }) => cat === 'step')!;
    require(step && (event.ph === 's' || starts.has(event.id)), 'a loose arrow');
    if (event.ph === 's') starts.set(event.id, step);
    else arrows.push({ from: starts.get(event.id)!, to: step });
  }
  expect(problems.slice(0, 3)).toEqual([]);
  expect(arrows).toHaveLength(starts.size);
  expect(otherData).toMatchObject({ format: 'hccl-trace', version: 1 });
  const calls = (rank: number) => slices.filter((s) => s.cat === 'call' && s.rank === rank);
  return { slices, arrows, calls, summary: otherData.summary as TraceSummary };
}

export async function traced(
  path: string,
  ranks: number,
  args: unknown[],
  env?: Record<string, string>,
) {
  const run = hccl(['run', '-n', `${ranks}`, '--trace', path, RANK, ...args.map(String)], env);
  return { ...(await run.done), ...importTrace(path) };
}
