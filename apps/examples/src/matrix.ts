// The arithmetic of the workload examples. A matrix is a Float32Array, row after row.

/** Numbers from -scale to scale. Every process gets the same ones from the same seed. */
export function random(length: number, seed: number, scale = 1): Float32Array {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return Float32Array.from({ length }, () => {
    state = Math.imul(state, 1_664_525) + 1_013_904_223;
    return ((state | 0) / 2 ** 31) * scale;
  });
}

/** `a` times `b`, where `inner` is the length of a row of `a`, and the number of rows of `b`. */
export function multiply(a: Float32Array, b: Float32Array, inner: number): Float32Array {
  const columns = b.length / inner;
  return new Float32Array((a.length / inner) * columns).map((_, index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    let sum = 0;
    for (let k = 0; k < inner; k++) sum += a[row * inner + k] * b[k * columns + column];
    return sum;
  });
}

export const gelu = (x: number): number =>
  0.5 * x * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (x + 0.044715 * x ** 3)));

export const join = (parts: readonly Float32Array[]): Float32Array =>
  Float32Array.from(parts.flatMap((part) => [...part]));

/** Throws unless the ranks got what one process gets, up to rounding. */
export function compare(ranks: Float32Array, alone: Float32Array): string {
  const gap = ranks.reduce((most, value, i) => Math.max(most, Math.abs(value - alone[i])), 0);
  if (ranks.length === alone.length && gap < 1e-4) {
    return `${ranks.length} values match one process, within ${gap.toExponential(1)}`;
  }
  throw new Error(`${ranks.length} values differ from one process's ${alone.length}, by ${gap}.`);
}
