import type { TypedArray } from '@hcomm/plugin-api';

/** Where an array lies. Asking the array for that would take most of a long search's time. */
export interface Span {
  readonly buffer: ArrayBufferLike;
  readonly start: number;
  readonly end: number;
}

export function spanOf({ buffer, byteOffset, byteLength }: TypedArray): Span {
  return { buffer, start: byteOffset, end: byteOffset + byteLength };
}

export const intersect = (a: Span, b: Span): boolean =>
  a.buffer === b.buffer && Math.max(a.start, b.start) < Math.min(a.end, b.end);
