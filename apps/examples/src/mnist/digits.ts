// The `mnist` package holds 10,000 digits of the MNIST database (LeCun, Cortes and Burges).
import { createRequire } from 'node:module';
import * as tf from '@tensorflow/tfjs';

export const PIXELS = 28 * 28;
export const CLASSES = 10;
const HELD_OUT_ONE_IN = 5;

export interface Digit {
  readonly pixels: Float32Array;
  readonly label: number;
}

export interface Digits {
  /** Shuffled, in the same order on every rank. */
  readonly training: readonly Digit[];
  /** Never trained on. */
  readonly heldOut: readonly Digit[];
}

export function loadDigits(): Digits {
  const byLabel = createRequire(import.meta.url)('mnist') as Record<number, { raw: number[] }>;
  const all: Digit[] = [];
  for (let label = 0; label < CLASSES; label++) {
    const raw = Float32Array.from(byLabel[label].raw);
    for (let start = 0; start + PIXELS <= raw.length; start += PIXELS) {
      all.push({ pixels: raw.subarray(start, start + PIXELS), label });
    }
  }
  return {
    training: shuffled(all.filter((_, index) => index % HELD_OUT_ONE_IN !== 0)),
    heldOut: all.filter((_, index) => index % HELD_OUT_ONE_IN === 0),
  };
}

/** The images, and their labels as one-hot rows. */
export function tensorsOf(digits: readonly Digit[]): [tf.Tensor, tf.Tensor] {
  const pixels = new Float32Array(digits.length * PIXELS);
  const labels = new Float32Array(digits.length * CLASSES);
  for (const [row, digit] of digits.entries()) {
    pixels.set(digit.pixels, row * PIXELS);
    labels[row * CLASSES + digit.label] = 1;
  }
  return [tf.tensor(pixels, [digits.length, PIXELS]), tf.tensor(labels, [digits.length, CLASSES])];
}

/** Fisher-Yates, with the Park-Miller generator and a fixed seed. */
function shuffled<Item>(items: Item[]): Item[] {
  let random = 1;
  for (let last = items.length - 1; last > 0; last--) {
    random = (random * 48_271) % 2_147_483_647;
    const other = random % (last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
