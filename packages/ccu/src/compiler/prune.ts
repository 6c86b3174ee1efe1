import type { Instruction, Word } from '@hcomm/plugin-api';
import { readsOf, writeOf } from './operands.js';

/** Leaves out the instructions whose results reach no task, store, branch or trap. */
export function prune(code: readonly Instruction[]): Instruction[] {
  const writers = new Map<Word | undefined, Instruction[]>();
  for (const instruction of code) {
    const written = writeOf(instruction);
    if (!writers.get(written)?.push(instruction)) writers.set(written, [instruction]);
  }
  // A set visits what is added while it is iterated.
  const needed = new Set<Word | undefined>([undefined]);
  for (const register of needed) {
    for (const writer of writers.get(register) ?? []) {
      for (const read of readsOf(writer)) needed.add(read);
    }
  }

  const kept: Instruction[] = [];
  const movedTo = code.map((instruction) =>
    needed.has(writeOf(instruction)) ? kept.push(instruction) - 1 : kept.length,
  );
  return kept.map((each) =>
    each.op === 'jump' ? { ...each, target: movedTo[each.target] ?? kept.length } : each,
  );
}
