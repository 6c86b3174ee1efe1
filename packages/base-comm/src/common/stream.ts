export type Direction = 'incoming' | 'outgoing';

/** The bytes on one plane so far. `received` is -1 while more, or their end, wait to be read. */
export interface Traffic {
  readonly sent: number;
  readonly received: number;
}

/**
 * What the TypeScript executor knows of a transport: an ordered byte stream in each direction. Only
 * `wait` blocks. The addon's counterpart is in native/transport/stream.h.
 */
export interface Stream {
  /** Copies a prefix of `parts` and returns its size. The next write offers the rest. */
  write(parts: readonly Uint8Array[]): number;
  /** What was written will arrive even if this process exits. */
  readonly flushed: boolean;
  /** The next bytes: at least `least`, which is a header or an element, or none. */
  peek(least: number): Uint8Array;
  /** Frees the first bytes that `peek` gave. */
  consume(size: number): void;
  /** Nothing more will move in this direction. It counts only after an attempt has failed. */
  ended(direction: Direction): boolean;
  close(): void;
  /** For a transport that does not notice by itself when its path drops everything. */
  traffic?(): Traffic[];
  /**
   * Only for a stream that moves without the event loop. Blocks until one such stream of this
   * thread may have changed since the last wait, or the time is up.
   */
  wait?(milliseconds: number): void;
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
