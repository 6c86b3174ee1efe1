// The fp32 shadows of a half reduction are as long as its window, which an operator need not have.
import { type Block, ELEMENT_BYTES, type Program } from '@hcomm/plugin-api';
import { repeatOf } from '@hcomm/plugin-api/internal';
import { canRepeat } from '../op-common/executor/footprint.js';
import type { WideningSchedule } from '../op-common/executor/widening.js';

const LONGEST_WINDOW = 65536;
const SHORTEST_WINDOW = 32;

export function scratchBytesOf(program: Program): number {
  return repeatOf(program).depth * program.scratchCount * ELEMENT_BYTES[program.dtype];
}

/**
 * The operator's own window if every rank's scratch fits, and else a shorter one if the steps
 * allow that. `recordAll` records every rank's steps, so all ranks find the same.
 */
export function windowThatFits(
  own: number,
  scratchBytes: number,
  recordAll: (window: number) => WideningSchedule[],
): number {
  const needOf = (schedules: WideningSchedule[]): number =>
    schedules.reduce((most, each) => Math.max(most, scratchBytesOf(each.build())), 0);
  if (needOf(recordAll(own)) <= scratchBytes) return own;

  for (let window = Math.min(own, LONGEST_WINDOW); window >= SHORTEST_WINDOW;) {
    const schedules = recordAll(window);
    const programs = schedules.map((each) => each.asRecorded());
    if (!programs.every(canRepeat) || !areCutAlike(programs)) break;
    const need = needOf(schedules);
    if (need <= scratchBytes) return window;
    window = Math.floor(window * Math.min(0.5, scratchBytes / need));
  }
  return own;
}

/** Whether both ends of every message cut it into the same slices. */
function areCutAlike(programs: readonly Program[]): boolean {
  const [sent, received] = [new Map<string, string>(), new Map<string, string>()];
  const note = (cuts: Map<string, string>, pair: string, block: Block): void => {
    const counts = block.map(({ count }) => count).filter((count) => count > 0);
    cuts.set(pair, `${cuts.get(pair) ?? ''}${counts.join()};`);
  };
  programs.forEach(({ steps }, rank) => {
    for (const task of steps.flat()) {
      if (task.kind === 'send') note(sent, `${rank} ${task.peer}`, task.source);
      if (task.kind !== 'fold') continue;
      for (const peer of task.operands) {
        if (typeof peer === 'number') note(received, `${peer} ${rank}`, task.target);
      }
    }
  });
  return [...sent].every(([pair, cuts]) => received.get(pair) === cuts);
}
