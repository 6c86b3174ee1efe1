import type { Instruction, Word } from '@hcomm/plugin-api';
import { registerWord } from '@hcomm/plugin-api/internal';
import { readsOf, renameReads, writeOf } from './operands.js';

interface Life {
  readonly first: number;
  last: number;
}

/** From its first write to its last use, and to the end of any loop that it enters alive. */
function livesIn(code: readonly Instruction[]): Map<Word, Life> {
  const lives = new Map<Word, Life>();
  for (const [index, instruction] of code.entries()) {
    for (const word of [...readsOf(instruction), writeOf(instruction)]) {
      if (word !== undefined)
        lives.set(word, { first: lives.get(word)?.first ?? index, last: index });
    }
    if (instruction.op !== 'jump' || instruction.target > index) continue;
    for (const life of lives.values()) {
      if (life.first < instruction.target && life.last >= instruction.target) life.last = index;
    }
  }
  return lives;
}

/** Linear scan: values that are never alive together share a register. */
export function allocate(code: readonly Instruction[]): {
  instructions: Instruction[];
  registers: number;
} {
  const dying = code.map((): Word[] => []);
  for (const [value, { last }] of livesIn(code)) dying[last].push(value);

  const assigned = new Map<Word, Word>();
  const free: Word[] = [];
  let registers = 0;
  const instructions = code.map((instruction, index) => {
    const renamed = renameReads(instruction, (value) => assigned.get(value)!);
    const written = writeOf(instruction);
    // An instruction reads before it writes, so its result may take an operand's place.
    for (const value of dying[index]) if (value !== written) free.push(assigned.get(value)!);
    if (written === undefined) return renamed;
    const to = assigned.get(written) ?? free.pop() ?? registerWord(registers++);
    assigned.set(written, to);
    if (dying[index].includes(written)) free.push(to);
    return { ...renamed, to };
  });
  return { instructions, registers };
}
