import type { Piece } from './wasm-memory.js';

export type Direction = 'incoming' | 'outgoing';

/** The bytes on one plane so far. `received` is -1 while more, or their end, wait to be read. */
export interface Traffic {
  readonly sent: number;
  readonly received: number;
}

/**
 * What the TypeScript executor knows of a transport: an ordered byte stream in each direction. No
 * call waits. The addon's counterpart is in native/transport/stream.h.
 */
export interface Stream {
  /** Copies a prefix of `parts` and returns its size. The next write offers the rest. */
  write(parts: readonly Uint8Array[]): number;
  /** What was written will arrive even if this process exits. */
  readonly flushed: boolean;
  /** The next bytes: at least `least`, which is a header or an element, or none. */
  peek(least: number): Uint8Array;
  /** Frees the first bytes that `peek` gave. False if the writer has cancelled them: they come again. */
  consume(size: number): boolean | void;
  /** Nothing more will move in this direction. It counts only after an attempt has failed. */
  ended(direction: Direction): boolean;
  close(): void;
  /** For a transport that does not notice by itself when its path drops everything. */
  traffic?(): Traffic[];
  /** It moves without the event loop, and rings the `Poller` instead of calling `onReady`. */
  readonly polled?: boolean;
  /** For a transport that does not notice by itself that its peer has gone. */
  orphan?(): void;
  readonly rendezvous?: Rendezvous;
}

/** Lets the peer read a message in place. It reads the stream as always. */
export interface Rendezvous {
  /**
   * Writes `head`, and lets the peer read `data` where it lies. False if that cannot be done now.
   * Nothing else may be written until the rendezvous is complete.
   */
  post(head: Uint8Array, data: Piece): boolean;
  /** Once it is complete: how many of its bytes the peer has read. */
  complete(): number | undefined;
  /** The peer may no longer rely on the posted bytes. */
  cancel(): void;
  /** What the last `peek` gave, if the peer has posted that. */
  readonly peeked: Piece | undefined;
}

export const NO_BYTES: Uint8Array = new Uint8Array(0);

const idleStream = (ended: boolean): Stream => ({
  write: () => 0,
  flushed: false,
  peek: () => NO_BYTES,
  consume() {},
  ended: () => ended,
  close() {},
});

export const CONNECTING: Stream = idleStream(false);
export const ENDED: Stream = idleStream(true);
