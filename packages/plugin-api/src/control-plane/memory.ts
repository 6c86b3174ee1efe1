/** The bytes that each rank contributes to one round of an allocation. */
export const ALLOCATION_NOTE_BYTES = 128;

/** The memory that a collective allocation gave this rank. */
export interface Allocation {
  /** Zero-filled at first. */
  readonly buffer: ArrayBuffer;
  /** From `allocateMapped`: by rank, the other ranks' buffers that are mapped here. */
  readonly peers?: readonly (ArrayBuffer | undefined)[];
  /** Gives the memory back. `buffer` stays safe to touch. */
  free(): void;
}

/**
 * One rank's part in a collective allocation. It yields its note, and is resumed with the notes of
 * all ranks in rank order. Every rank yields equally often. Call `return` if the call fails.
 */
export type Allocating = Generator<Uint8Array, Allocation, Uint8Array>;

/** An allocation that may be a part of its buffer. No other allocation has that same object. */
export interface AllocatedPart extends Omit<Allocation, 'buffer'> {
  /** Zero-filled at first, as far as it is this rank's. */
  readonly buffer: ArrayBufferLike;
  /** Where this rank's memory starts. */
  readonly byteOffset?: number;
}

/** As `Allocating`. */
export type AllocatingPart = Generator<Uint8Array, AllocatedPart, Uint8Array>;
