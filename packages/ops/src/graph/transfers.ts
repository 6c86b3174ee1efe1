// The sends and receives between two collectives become steps on the collectives' channels.
import {
  localCopy,
  recv,
  ScheduleBuilder,
  send,
  type Slice,
  slice,
  type Task,
} from '@hcomm/plugin-api';
import { overlap } from '../op-common/entry/arrays.js';
import type { Transfer } from './operations.js';
import { copyStage, type Section, STAGING, totalBytes } from './staging.js';

/** Transfers advance together, up to one that uses an array which an earlier one receives into. */
export function stepsOf(transfers: readonly Transfer[]): Transfer[][] {
  const steps: Transfer[][] = [];
  for (const transfer of transfers) {
    const waits = steps.at(-1)?.some(({ sends, data }) => !sends && overlap(data, transfer.data));
    if (waits ?? true) steps.push([]);
    steps.at(-1)!.push(transfer);
  }
  return steps;
}

export function sectionOfStep(rank: number, step: readonly Transfer[]): Section {
  // An array that is sent and then received into leaves from a copy, so that a ring can shift.
  const copied = step.filter(
    ({ sends, data }) => sends && step.some((other) => !other.sends && overlap(other.data, data)),
  );
  const arrays = copied.map(({ data }) => data);
  const sliceOf = (transfer: Transfer): Slice => {
    const { byteLength } = transfer.data;
    const slot = copied.indexOf(transfer);
    if (slot < 0) return slice(step.indexOf(transfer) + 1, 0, byteLength);
    return slice(0, totalBytes(arrays.slice(0, slot)), byteLength);
  };

  const toSelf = step.filter(({ sends, peer }) => sends && peer === rank);
  let nextToSelf = 0;
  const tasks = step.flatMap((transfer): Task[] => {
    const { sends, peer } = transfer;
    if (peer !== rank) return [(sends ? send : recv)(peer, sliceOf(transfer))];
    return sends ? [] : [localCopy(sliceOf(transfer), sliceOf(toSelf[nextToSelf++]))];
  });
  const program = new ScheduleBuilder({ dtype: 'uint8' }).step(...tasks).build();
  const moving = { program, buffers: [STAGING, ...step.map(({ data }) => data)] };
  const stages = copied.length > 0 ? [copyStage(arrays, 'into', STAGING), moving] : [moving];
  return { stages, stagingBytes: totalBytes(arrays) };
}
