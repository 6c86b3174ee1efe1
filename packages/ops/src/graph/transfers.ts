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
import { memo } from '../common/memo.js';
import type { Transfer } from './operations.js';
import { intersect, spanOf } from './spans.js';
import { copyStage, type Section, STAGING } from './staging.js';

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

/** A transfer's place in its gap, as all ranks have worked it out. */
export interface Turn extends Dependences {
  readonly step: number;
}

interface Placed extends Transfer, Turn {
  /** Of a send's copy in the staging memory, if it leaves from one. */
  offset?: number;
}

/** Runs each transfer in its step. An array that is overwritten before it has left is copied. */
export function sectionOfGap(
  rank: number,
  transfers: readonly Transfer[],
  turns: readonly Turn[],
): Section {
  const placed = transfers.map((transfer, index): Placed => ({ ...transfer, ...turns[index] }));
  const byStep = new Map<number, Placed[]>();
  for (const each of placed.toSorted((a, b) => a.step - b.step))
    memo(byStep, each.step, (): Placed[] => []).push(each);

  const stages: Stage[] = [];
  let [end, stagingBytes, heldUntil] = [0, 0, -1];
  for (const [step, moving] of byStep) {
    if (heldUntil < step) end = 0;
    const overwritten = new Set(moving.flatMap((each) => each.overwrites.map((i) => placed[i])));
    const copied = [...overwritten].filter(
      (sent) => sent.step >= step && sent.offset === undefined,
    );
    const arrays = copied.map(({ data }) => data);
    if (arrays.length > 0) stages.push(copyStage(arrays, 'into', STAGING, end));
    for (const sent of copied) {
      sent.offset = end;
      end += sent.data.byteLength;
      heldUntil = Math.max(heldUntil, sent.step);
    }
    stagingBytes = Math.max(stagingBytes, end);
    stages.push(transferStage(rank, moving));
  }
  return { stages, stagingBytes };
}

function transferStage(rank: number, transfers: readonly Placed[]): Stage {
  const slices = transfers.map(({ data, offset }, index) =>
    slice(offset === undefined ? index + 1 : 0, offset ?? 0, data.byteLength),
  );
  const toSelf = slices.filter((_, i) => transfers[i].sends && transfers[i].peer === rank);
  const tasks = transfers.flatMap(({ sends, peer }, index): Task[] => {
    if (peer !== rank) return [(sends ? send : recv)(peer, slices[index])];
    return sends ? [] : [localCopy(slices[index], toSelf.shift()!)];
  });
  const program = new ScheduleBuilder({ dtype: 'uint8' }).step(...tasks).build();
  return { program, buffers: [STAGING, ...transfers.map(({ data }) => data)] };
}
