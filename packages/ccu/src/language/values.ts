import type { Arithmetic, Condition, Scalar, Value, Variable, Word } from '@hcomm/plugin-api';
import type { Tape } from './tape.js';

/** Something that a kernel knows only when it runs. */
abstract class Recorded {
  constructor(
    readonly tape: Tape,
    readonly word: Word,
  ) {}

  [Symbol.toPrimitive](): never {
    return this.tape.refuse(
      'it uses a JavaScript operator on a value that exists only at run time. Use its methods, such as add() and lt()',
    );
  }
}

function own(tape: Tape, recorded: Recorded): Word {
  return recorded.tape === tape ? recorded.word : tape.refuse('it uses a value of another kernel');
}

export function wordOf(tape: Tape, scalar: Scalar): Word {
  if (typeof scalar === 'number') return tape.constant(scalar);
  if (scalar instanceof RecordedValue) return own(tape, scalar);
  return tape.refuse('a count, offset or operand is neither a number nor a value');
}

/** As `wordOf`, but a later `set` does not change it. */
export function snapshotOf(tape: Tape, scalar: Scalar): Word {
  const word = wordOf(tape, scalar);
  return scalar instanceof RecordedVariable ? tape.compute('add', word, 0) : word;
}

export function truthOf(tape: Tape, condition: Condition): Word {
  if (condition instanceof RecordedCondition) return own(tape, condition);
  return tape.refuse('a condition must come from a comparison, such as count.gt(0)');
}

class RecordedCondition extends Recorded implements Condition {
  and = (other: Condition): Condition => this.#with('min', truthOf(this.tape, other));
  or = (other: Condition): Condition => this.#with('max', truthOf(this.tape, other));
  not = (): Condition => this.#with('eq', 0);

  #with(op: Arithmetic, other: Word): Condition {
    return new RecordedCondition(this.tape, this.tape.compute(op, this.word, other));
  }
}

export class RecordedValue extends Recorded implements Value {
  add = (other: Scalar): Value => this.#with('add', other);
  sub = (other: Scalar): Value => this.#with('sub', other);
  mul = (other: Scalar): Value => this.#with('mul', other);
  div = (other: Scalar): Value => this.#with('div', other);
  mod = (other: Scalar): Value => this.#with('mod', other);
  min = (other: Scalar): Value => this.#with('min', other);
  max = (other: Scalar): Value => this.#with('max', other);
  lt = (other: Scalar): Condition => this.#compare('lt', this, other);
  gt = (other: Scalar): Condition => this.#compare('lt', other, this);
  eq = (other: Scalar): Condition => this.#compare('eq', this, other);
  le = (other: Scalar): Condition => this.gt(other).not();
  ge = (other: Scalar): Condition => this.lt(other).not();
  ne = (other: Scalar): Condition => this.eq(other).not();

  #with(op: Arithmetic, other: Scalar): Value {
    const { tape } = this;
    return new RecordedValue(tape, tape.compute(op, this.word, wordOf(tape, other)));
  }

  #compare(op: Arithmetic, a: Scalar, b: Scalar): Condition {
    const { tape } = this;
    return new RecordedCondition(tape, tape.compute(op, wordOf(tape, a), wordOf(tape, b)));
  }
}

export class RecordedVariable extends RecordedValue implements Variable {
  constructor(tape: Tape, initial: Scalar) {
    super(tape, tape.newRegister());
    this.set(initial);
  }

  set(value: Scalar): void {
    this.tape.emit({ op: 'add', to: this.word, a: wordOf(this.tape, value), b: 0 });
  }
}
