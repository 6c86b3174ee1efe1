import { countOf, ELEMENT_BYTES, type Program, ScheduleBuilder } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import type { Call, Plan } from '../call.js';
import { isRegistered } from '../selector/registry.js';
import { join } from '../template/group.js';
import { interleave } from '../template/pipeline.js';
import type { Algorithm, Facts } from './algorithm.js';
import { narrow, narrowedCopies } from './narrowing.js';
import { ALIGN_BYTES, cut, type Piece, type Region } from './pieces.js';
import { place } from './placement.js';
import { widenedCopies, WideningSchedule } from './widening.js';

/** How much of each piece one pass moves: little enough to be in the cache for its next step. */
const WINDOW_BYTES = 256 * 1024;

/** A larger call has windows, so that a rank can stream it through a device's memory. */
export const STREAMED_BYTES = 32 * 2 ** 20;
/** What a streaming rank holds of each window or run of windows. */
export const CHUNK_BYTES = 8 * 2 ** 20;
/** Shorter messages would slow the host ranks down: within a host, and between hosts. */
const SHORTEST_STREAMED_BYTES = [2 ** 20, 2 * 2 ** 20];

/** An algorithm, and all else that a call's program is made from. */
export interface Decision {
  readonly algorithm: Algorithm;
  readonly why: string;
  /** With its defaults filled in. */
  readonly call: Call;
  readonly facts: Facts;
  readonly regions: (call: Call, size: number, rank: number) => readonly Region[];
  /** Its partial results are kept in fp32. */
  readonly widened: boolean;
}

export function planOf(decision: Decision, rank: number): Plan {
  const { algorithm, why } = decision;
  return { program: execute(decision, rank), algorithm: algorithm.name, why };
}

/** Cuts the regions into pieces, runs the algorithm's templates on them and gives them memory. */
export function execute(decision: Decision, rank: number): Program {
  const { algorithm, call, facts, regions, widened } = decision;
  const { dtype, op = 'sum', root = 0 } = call;
  const { size, bytes, widePartials, topology, settings } = facts;
  const cuts = algorithm.cuts?.(facts) ?? 1;
  const blocks = regions(call, size, rank).map((region) => cut(region, cuts, ELEMENT_BYTES[dtype]));
  const pieces = join(blocks) as readonly Piece[];
  const window = Math.min(windowOf(decision, pieces), streamingWindowOf(decision, pieces));
  const options = { dtype, op: op === 'avg' ? 'sum' : op, window };
  const schedule = widened
    ? new WideningSchedule(
        `${call.operator}: ${algorithm.name}`,
        options,
        algorithm.stages !== undefined,
      )
    : new ScheduleBuilder(options);

  const divisor = op !== 'avg' ? 1 : call.operator === 'scan' ? rank + 1 : size;
  const args = { size, bytes, widePartials, topology, settings, call, rank, root, divisor };
  const recorded = schedule.capture(() => size > 1 && algorithm.run(schedule, args, blocks));
  const placed = interleave(place(schedule, recorded, pieces));
  for (const step of call.wire ? narrow(schedule, placed, call.wire, args) : placed)
    schedule.step(...step);
  return schedule.build();
}

/** If true, a call without conversions gets no window. `longest` is the length of its longest piece. */
export function hasOneWindow({ algorithm, call, facts }: Decision, longest: number): boolean {
  const fits = (algorithm.scratch?.(facts) ?? 0) * facts.bytes <= facts.settings.scratchBytes;
  return (
    fits && facts.bytes <= STREAMED_BYTES && longest * ELEMENT_BYTES[call.dtype] <= WINDOW_BYTES
  );
}

/** All ranks cut the same pieces wherever windows are used, so all find the same window. */
function windowOf({ algorithm, call, facts, widened }: Decision, pieces: readonly Piece[]): number {
  const own = algorithm.scratch?.(facts) ?? 0;
  const stages = widened || call.wire ? (algorithm.stages?.(facts.topology) ?? 1) : 1;
  const narrowed = call.wire ? stages * narrowedCopies(facts.size, pieces.length) : 0;
  const copies = widened ? widenedCopies(own, stages) : own + narrowed;
  if (facts.size === 1 || (copies === 0 && !algorithm.windowed)) return Infinity;
  const elementBytes = ELEMENT_BYTES[call.dtype];
  const { scratchBytes } = facts.settings;

  const longest = pieces.reduce((most, { count }) => Math.max(most, count), 0);
  const fits = copies * countOf(pieces) * elementBytes <= scratchBytes;
  if (fits && own + narrowed === 0 && !algorithm.windowed) return Infinity;
  const bytes = Math.min(
    widened ? WINDOW_BYTES / 2 : WINDOW_BYTES,
    fits ? Infinity : scratchBytes / (copies * pieces.length),
  );
  const unit = bytes >= ALIGN_BYTES ? ALIGN_BYTES : elementBytes;
  const window = (Math.floor(bytes / unit) * unit) / elementBytes;
  // Without a window `place` would join pieces, and each end of a message would scale its own way.
  if (window > 0) return window < longest || call.wire ? window : Infinity;

  refuse(
    `${call.operator}: ${algorithm.name} on ${facts.size} ranks needs at least ` +
      `${copies * pieces.length * elementBytes} bytes of scratch and has ${scratchBytes}. ` +
      `Raise HCCL_BUFFSIZE.`,
  );
}

/** Ranks do not know where each other's arrays are, so this holds for host arrays too. */
function streamingWindowOf({ algorithm, call, facts }: Decision, pieces: readonly Piece[]): number {
  if (facts.bytes <= STREAMED_BYTES || facts.size === 1 || call.send || call.recv) return Infinity;
  if (isRegistered(algorithm)) return Infinity;
  const share = 2 ** Math.floor(Math.log2(CHUNK_BYTES / pieces.length));
  if (share < SHORTEST_STREAMED_BYTES[facts.topology.hosts.length > 1 ? 1 : 0]) return Infinity;
  const window = share / ELEMENT_BYTES[call.dtype];
  return pieces.some(({ count }) => count > window) ? window : Infinity;
}
