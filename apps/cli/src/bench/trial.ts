import { bytesOf, ELEMENT_BYTES, type DataType, type TypedArray } from '@hcomm/plugin-api';
import { arrayOf, countDifferent } from './elements.js';
import { PERIOD, type Patterns } from './patterns.js';
import type { Placing, Segment, Shape } from './shapes.js';

/** What an output holds before the call, so that an element that was never written shows. */
export const POISON = 0xff;

/** What the trials of one series share. */
export interface Workspace {
  readonly rank: number;
  readonly dtype: DataType;
  readonly patterns: Patterns;
  /** Two buffers, each large enough for any array of the series. */
  readonly memory: readonly ArrayBufferLike[];
}

/** The arrays of one rank in one call, with the means to fill and to check them. */
export class Trial {
  readonly input?: TypedArray;
  readonly output?: TypedArray;
  private readonly width: number;

  constructor(
    private readonly workspace: Workspace,
    readonly shape: Shape,
    private readonly placing: Placing,
  ) {
    const { dtype, memory } = workspace;
    const { input, output, slot = 0 } = shape;
    const inPlace = placing === 'inPlace';
    const width = (this.width = ELEMENT_BYTES[dtype]);
    const place = (buffer: ArrayBufferLike, count: number, otherCount = 0): TypedArray => {
      const offset = inPlace && count < otherCount ? slot : 0;
      return arrayOf(new Uint8Array(buffer, offset * width, count * width), dtype);
    };
    if (input !== undefined) this.input = place(memory[0], input, output);
    if (output !== undefined) this.output = place(memory[inPlace ? 0 : 1], output, input);
  }

  fill(): void {
    if (this.output) bytesOf(this.output).fill(POISON);
    for (const [actual, expected] of this.inputPieces()) actual.set(expected);
  }

  /** Elements of the output that are wrong, and of an out-of-place input that have changed. */
  countWrong(): number {
    const { output, width } = this;
    const { tolerance } = this.workspace.patterns;
    let wrong = 0;
    for (const segment of this.shape.expected) {
      for (const [actual, expected] of this.pieces(output!, segment)) {
        wrong += countDifferent(actual, expected, width, tolerance);
      }
    }
    if (this.placing === 'inPlace' && output) return wrong;
    for (const [actual, expected] of this.inputPieces()) {
      wrong += countDifferent(actual, expected, width, 0);
    }
    return wrong;
  }

  private inputPieces(): Iterable<[Uint8Array, Uint8Array]> {
    const { input, shape, workspace } = this;
    if (!input) return [];
    return this.pieces(input, { at: 0, count: shape.input!, from: workspace.rank, index: 0 });
  }

  /** Cuts a segment into pieces of at most one period, each beside the bytes that it should hold. */
  private *pieces(array: TypedArray, segment: Segment): Iterable<[Uint8Array, Uint8Array]> {
    const { width } = this;
    const bytes = bytesOf(array);
    const pattern = this.workspace.patterns.of(segment.from);
    for (let done = 0; done < segment.count;) {
      const phase = (segment.index + done) % PERIOD;
      const count = Math.min(segment.count - done, PERIOD - phase);
      const at = segment.at + done;
      yield [
        bytes.subarray(at * width, (at + count) * width),
        pattern.subarray(phase * width, (phase + count) * width),
      ];
      done += count;
    }
  }
}
