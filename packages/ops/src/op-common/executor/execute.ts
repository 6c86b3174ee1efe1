import {
  countOf,
  ELEMENT_BYTES,
  fold,
  HcclError,
  type Program,
  ScheduleBuilder,
} from '@hcomm/plugin-api';
import type { Call } from '../call.js';
import { join } from '../template/group.js';
import { weave } from '../template/pipeline.js';
import type { Algorithm, Facts } from './algorithm.js';
import { headroom } from './average.js';
import { ALIGN_BYTES, cut, type Piece, type Region } from './pieces.js';
import { place } from './placement.js';

/** How much of each piece one pass moves: little enough to be in the cache for its next step. */
const WINDOW_BYTES = 256 * 1024;

/** Cuts the regions into pieces, runs the algorithm's templates on them and gives them memory. */
export function execute(
  algorithm: Algorithm,
  call: Call,
  facts: Facts,
  rank: number,
  regions: readonly Region[],
): Program {
  const { dtype, op = 'sum', root = 0 } = call;
  const { size, bytes, topology, settings } = facts;
  const { blocks, pieces, window } = cutUp(algorithm, call, facts, regions);
  const schedule = new ScheduleBuilder({ dtype, op: op === 'avg' ? 'sum' : op, window });

  const steps = schedule.capture(() => {
    if (size === 1) return;
    const early = headroom(call, size, algorithm.foldsOnce?.(topology) ?? false);
    if (early > 1) schedule.step(fold(pieces, [pieces], early));
    const divisor = op === 'avg' ? size / early : 1;
    algorithm.run(schedule, { size, bytes, topology, settings, call, rank, root, divisor }, blocks);
  });
  for (const step of weave(place(schedule, steps, pieces))) schedule.step(...step);
  return schedule.build();
}

/** The pieces of each region, and the window. A CCU kernel takes them as its arguments. */
export function cutUp(
  algorithm: Algorithm,
  call: Call,
  facts: Facts,
  regions: readonly Region[],
): { blocks: Piece[][]; pieces: readonly Piece[]; window: number } {
  const cuts = algorithm.cuts?.(facts) ?? 1;
  const blocks = regions.map((region) => cut(region, cuts, ELEMENT_BYTES[call.dtype]));
  const pieces = join(blocks) as readonly Piece[];
  return { blocks, pieces, window: windowOf(algorithm, call, facts, pieces) };
}

/** All ranks cut the same pieces wherever windows are used, so all find the same window. */
function windowOf(
  algorithm: Algorithm,
  call: Call,
  facts: Facts,
  pieces: readonly Piece[],
): number {
  const copies = algorithm.scratch?.(facts) ?? 0;
  if (facts.size === 1 || (copies === 0 && !algorithm.windowed)) return Infinity;
  const elementBytes = ELEMENT_BYTES[call.dtype];
  const { scratchBytes } = facts.settings;

  const longest = pieces.reduce((most, { count }) => Math.max(most, count), 0);
  const fits = copies * countOf(pieces) * elementBytes <= scratchBytes;
  const bytes = Math.min(WINDOW_BYTES, fits ? Infinity : scratchBytes / (copies * pieces.length));
  const unit = bytes >= ALIGN_BYTES ? ALIGN_BYTES : elementBytes;
  const window = (Math.floor(bytes / unit) * unit) / elementBytes;
  if (window > 0) return window < longest ? window : Infinity;

  throw new HcclError(
    'HCCL_E_PARA',
    `${call.operator}: ${algorithm.name} on ${facts.size} ranks needs at least ` +
      `${copies * pieces.length * elementBytes} bytes of scratch and has ${scratchBytes}. ` +
      `Raise HCCL_BUFFSIZE.`,
  );
}
