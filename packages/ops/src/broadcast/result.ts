import { copyOf, type DeclaredResult, OUTPUT, slice } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';

/** Every other rank ends with the root's vector. The root writes nothing. */
export function broadcastResult(
  { count, root = 0 }: Call,
  _size: number,
  rank: number,
): DeclaredResult {
  const vector = slice(OUTPUT, 0, count);
  return rank === root
    ? { inputs: [vector], outputs: [] }
    : { inputs: [], outputs: [copyOf(vector, root, 0)] };
}
