// Scaled int8, as plugin-api's FoldTask defines it, with the same bits as the addon's kernels.
import { SCALED_ELEMENTS } from '@hcomm/plugin-api/internal';

const INFINITY_BITS = 0x7f800000;
const [INFINITY_CODE, NAN_CODE] = [127, -128];
/** A sum with this has no bits left for a fraction, so it rounds to the nearest even. */
const ROUNDER = 1.5 * 2 ** 52;
const SCALES = Float64Array.from({ length: 256 }, (_, scale) => 2 ** (scale - 127));

/** How many elements these bytes stand for. */
export const scaledCount = ({ length }: Uint8Array): number =>
  length - Math.ceil(length / (SCALED_ELEMENTS + 1));

export function quantize(into: Uint8Array, values: Float32Array): void {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let first = 0, at = 0; first < values.length; first += SCALED_ELEMENTS) {
    const end = Math.min(first + SCALED_ELEMENTS, values.length);
    let largest = 0;
    for (let i = first; i < end; i++) {
      const magnitude = bits[i] & 0x7fffffff;
      if (magnitude > largest && magnitude < INFINITY_BITS) largest = magnitude;
    }
    // A significand above 126 / 64 carries into the exponent.
    const scale = Math.max(1, ((largest + 0x3ffff) >> 23) - 6);
    const inverse = 1 / SCALES[scale];
    into[at++] = scale;
    for (let i = first; i < end; i++) {
      const value = values[i];
      if (Number.isFinite(value)) into[at++] = value * inverse + ROUNDER - ROUNDER;
      else into[at++] = Math.sign(value) * INFINITY_CODE || NAN_CODE;
    }
  }
}

export function dequantize(bytes: Uint8Array): Float32Array {
  const values = new Float32Array(scaledCount(bytes));
  for (let first = 0, at = 0; first < values.length; first += SCALED_ELEMENTS) {
    const end = Math.min(first + SCALED_ELEMENTS, values.length);
    const scale = SCALES[bytes[at++]];
    for (let i = first; i < end; i++) {
      const code = (bytes[at++] << 24) >> 24;
      if (Math.abs(code) < INFINITY_CODE) values[i] = code * scale;
      else values[i] = code === NAN_CODE ? NaN : code * Infinity;
    }
  }
  return values;
}
