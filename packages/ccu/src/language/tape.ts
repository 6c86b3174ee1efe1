import { type Arithmetic, HcclError, type Instruction, type Word } from '@hcomm/plugin-api';
import { isRegister, registerWord } from '@hcomm/plugin-api/internal';

const EVALUATE: Readonly<Record<Arithmetic, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => Math.floor(a / b),
  mod: (a, b) => ((a % b) + b) % b,
  min: Math.min,
  max: Math.max,
  lt: (a, b) => Number(a < b),
  eq: (a, b) => Number(a === b),
};

function invalidKernel(name: string, problem: string): HcclError {
  return new HcclError('HCCL_E_PARA', `The kernel ${JSON.stringify(name)} is invalid: ${problem}.`);
}

/** The instructions recorded so far. Every result has a register of its own until allocation. */
export class Tape {
  readonly instructions: Instruction[] = [];
  closed = false;
  #registers = 0;

  constructor(private readonly name: string) {}

  refuse(problem: string): never {
    throw invalidKernel(this.name, problem);
  }

  emit(instruction: Instruction): void {
    if (this.closed) this.refuse('its builder was used after record() had returned');
    this.instructions.push(instruction);
  }

  newRegister(): Word {
    return registerWord(this.#registers++);
  }

  constant(value: number): Word {
    if (!Number.isSafeInteger(value)) this.refuse(`${value} is not a whole number below 2^53`);
    return value >= -1 ? value : this.#emitArithmetic('sub', 0, -value);
  }

  /** `a op b`, which takes no instruction if both are constants. */
  compute(op: Arithmetic, a: Word, b: Word): Word {
    if (b === 0 && (op === 'div' || op === 'mod')) this.refuse('it divides by zero');
    if (isRegister(a) || isRegister(b)) return this.#emitArithmetic(op, a, b);
    return this.constant(EVALUATE[op](a, b));
  }

  /** Jumps over what follows unless the word is true. Call the result where the jump lands. */
  jumpAhead(unless: Word): () => void {
    const jump = { op: 'jump' as const, unless, target: 0 };
    this.emit(jump);
    return () => (jump.target = this.instructions.length);
  }

  #emitArithmetic(op: Arithmetic, a: Word, b: Word): Word {
    const to = this.newRegister();
    this.emit({ op, to, a, b });
    return to;
  }
}
