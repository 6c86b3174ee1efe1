import type { TypeScriptHandle } from '../../common/channel-handle.js';
import type { Fault } from '../comm-engine.js';

/** Work that runs until it would wait, and then yields the peer that it waits for, or `NO_PEER`. */
export type Resumable<Result = void> = Generator<number, Result, void>;

export const NO_PEER = -1;

export class Faulted extends Error {
  constructor(readonly fault: Fault) {
    super(fault.kind);
  }
}

/** Waits until the stream has `least` bytes, and gives all that it has. */
export function* peek(
  handle: TypeScriptHandle,
  least: number,
  peer: number,
): Resumable<Uint8Array> {
  for (;;) {
    const bytes = handle.stream.peek(least);
    if (bytes.length > 0) return bytes;
    if (handle.stream.ended('incoming')) throw new Faulted({ kind: 'closed', peer });
    yield peer;
  }
}

/** Writes `head`, and `size` bytes that `payloadFrom` looks up afresh after every wait. */
export function* write(
  handle: TypeScriptHandle,
  head: Uint8Array,
  size: number,
  payloadFrom: (at: number) => Uint8Array[],
  peer: number,
): Resumable {
  for (let at = -head.length; at < size;) {
    const parts = at < 0 ? [head.subarray(at), ...payloadFrom(0)] : payloadFrom(at);
    const taken = handle.stream.write(parts);
    if (taken === 0) yield awaitRoom(handle, peer);
    at += taken;
  }
}

export function* flush(handle: TypeScriptHandle, peer: number): Resumable {
  while (!handle.stream.flushed) yield awaitRoom(handle, peer);
}

function awaitRoom({ stream }: TypeScriptHandle, peer: number): number {
  if (stream.ended('outgoing')) throw new Faulted({ kind: 'closed', peer });
  return peer;
}

/** Counting signals: each wait consumes one record. */
export class Notifies {
  readonly #counts: number[] = [];

  constructor(private readonly wake: () => void) {}

  record(notify: number): void {
    this.#counts[notify] = (this.#counts[notify] ?? 0) + 1;
    this.wake();
  }

  take(notify: number): boolean {
    if (!this.#counts[notify]) return false;
    this.#counts[notify]--;
    return true;
  }
}
