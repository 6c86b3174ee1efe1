import {
  type LocalAddress,
  type RemoteAddress,
  type Scalar,
  SCRATCH,
  type Word,
} from '@hcomm/plugin-api';
import { isRegister } from '@hcomm/plugin-api/internal';
import type { Tape } from './tape.js';
import { snapshotOf, wordOf } from './values.js';

/** An offset, count or size. A constant one is checked here, and the others when they are used. */
export function sizeOf(tape: Tape, scalar: Scalar): Word {
  if (typeof scalar === 'number' && scalar < 0) tape.refuse(`the count ${scalar} is negative`);
  return wordOf(tape, scalar);
}

function advance(tape: Tape, offset: Word, by: Scalar): Word {
  const word = offset === 0 ? snapshotOf(tape, by) : tape.compute('add', offset, wordOf(tape, by));
  const negative = typeof by === 'number' && !isRegister(offset) && offset + by < 0;
  return negative ? tape.refuse('an address lies before the start of its memory') : word;
}

/** The bytes of the on-chip memory that one buffer has. */
export interface Bounds {
  readonly start: number;
  readonly end: number;
}

export class Local implements LocalAddress {
  readonly kind = 'local';

  constructor(
    readonly tape: Tape,
    readonly buffer: number,
    readonly offset: Word = 0,
    readonly bounds?: Bounds,
  ) {}

  add(offset: Scalar): Local {
    const { tape, buffer } = this;
    if (buffer === SCRATCH) tape.refuse('scratch holds one window, so it can only be used whole');
    return new Local(tape, buffer, advance(tape, this.offset, offset), this.bounds);
  }
}

export class Remote implements RemoteAddress {
  readonly kind = 'remote';

  constructor(
    readonly tape: Tape,
    readonly peer: number,
    readonly key: number,
    readonly offset: Word = 0,
  ) {}

  add(offset: Scalar): Remote {
    return new Remote(this.tape, this.peer, this.key, advance(this.tape, this.offset, offset));
  }
}

export function localOf(tape: Tape, address: LocalAddress): Local {
  if (address instanceof Local && address.tape === tape) return address;
  return tape.refuse('a local address is needed, such as k.input or k.output.add(offset)');
}

export function remoteOf(tape: Tape, address: RemoteAddress): Remote {
  if (address instanceof Remote && address.tape === tape) return address;
  return tape.refuse('a remote address is needed, from k.remote(peer, key)');
}
