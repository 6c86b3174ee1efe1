// The sends and receives between two collectives become steps on the collectives' channels.
import {
  localCopy,
  recv,
  ScheduleBuilder,
  send,
  slice,
  type Stage,
  type Task,
} from '@hcomm/plugin-api';
import type { Transfer } from './operations.js';
import { intersect, spanOf } from './spans.js';
import { type Section, STAGING } from './staging.js';

/** The earlier transfers of a rank that one depends on, by position. */
export interface Dependences {
  /** The receives that must end before it begins. */
  readonly after: number[];
  /** For a receive, the sends of its array. */
  readonly overwrites: number[];
}

export function dependencesOf(transfers: readonly Transfer[]): Dependences[] {
  const spans = transfers.map(({ data }) => spanOf(data));
  return spans.map((span, index) => {
    const found: Dependences = { after: [], overwrites: [] };
    for (let i = index - 1; i >= 0; i--) {
      if (!intersect(spans[i], span)) continue;
      if (!transfers[i].sends) {
        found.after.push(i);
        // That receive already waits for the rest.
        if (spans[i].start <= span.start && spans[i].end >= span.end) break;
      } else if (!transfers[index].sends) found.overwrites.push(i);
    }
    return found;
  });
}

/** Runs each transfer in its step. An array that is overwritten before it has left is copied. */
export function sectionOfGap(
  rank: number,
  transfers: readonly Transfer[],
  steps: readonly number[],
): Section {
  const placed = place(transfers, steps);
  const stages: Stage[] = [];
  let [end, stagingBytes, heldUntil] = [0, 0, -1];
  for (const step of [...new Set(steps)].sort((a, b) => a - b)) {
    if (heldUntil < step) end = 0;
    const copied = placed.filter(({ copiedIn }) => copiedIn === step);
    for (const each of copied) {
      each.offset = end;
      end += each.data.byteLength;
      heldUntil = Math.max(heldUntil, each.step);
    }
    stagingBytes = Math.max(stagingBytes, end);
    if (copied.length > 0) stages.push(stageOf(copied, copied.map(copyTask)));
    const moving = placed.filter((each) => each.step === step);
    stages.push(stageOf(moving, transferTasks(rank, moving)));
  }
  return { stages, stagingBytes };
}

interface Placed extends Transfer {
  readonly step: number;
  /** The step before which a send's array is copied, if it is. */
  readonly copiedIn: number | undefined;
  /** Of that copy in the staging memory. */
  offset?: number;
}

function place(transfers: readonly Transfer[], steps: readonly number[]): Placed[] {
  const spans = transfers.map(({ data }) => spanOf(data));
  return transfers.map((transfer, index) => {
    let copiedIn: number | undefined;
    for (let i = index + 1; transfer.sends && i < transfers.length; i++) {
      const isEarlier = !transfers[i].sends && steps[i] <= (copiedIn ?? steps[index]);
      if (isEarlier && intersect(spans[i], spans[index])) copiedIn = steps[i];
    }
    return { ...transfer, step: steps[index], copiedIn };
  });
}

const stageOf = (transfers: readonly Placed[], tasks: readonly Task[]): Stage => ({
  program: new ScheduleBuilder({ dtype: 'uint8' }).step(...tasks).build(),
  buffers: [STAGING, ...transfers.map(({ data }) => data)],
});

const copyTask = ({ data, offset }: Placed, index: number): Task =>
  localCopy(slice(0, offset!, data.byteLength), slice(index + 1, 0, data.byteLength));

function transferTasks(rank: number, transfers: readonly Placed[]): Task[] {
  const slices = transfers.map(({ data, offset }, index) =>
    slice(offset === undefined ? index + 1 : 0, offset ?? 0, data.byteLength),
  );
  const toSelf = slices.filter((_, i) => transfers[i].sends && transfers[i].peer === rank);
  return transfers.flatMap(({ sends, peer }, index): Task[] => {
    if (peer !== rank) return [(sends ? send : recv)(peer, slices[index])];
    return sends ? [] : [localCopy(slices[index], toSelf.shift()!)];
  });
}
