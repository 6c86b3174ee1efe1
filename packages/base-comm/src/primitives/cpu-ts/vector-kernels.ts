// Reductions of fp32 and fp64 in WebAssembly's vector instructions. Even with the copies into its memory
// and back, they are several times as fast as a loop in JavaScript.
import type { Program } from '@hcomm/plugin-api';
import { SKEW_BYTES } from '../../common/skew.js';
import { type Code, doWhile, f32x4, f64x2, i32, local, moduleOf, v128 } from './wasm-module.js';

const TYPES = {
  fp32: { lanes: f32x4, Elements: Float32Array },
  fp64: { lanes: f64x2, Elements: Float64Array },
};
type FloatType = keyof typeof TYPES;

const INSTRUCTIONS = { sum: 'add', prod: 'mul', max: 'max', min: 'min' } as const;
type Instruction = Exclude<keyof typeof f32x4, 'eq'>;

/** The memory holds a piece of the total so far, and a piece of the next operand. */
const PIECE_BYTES = 16 * 1024;
const [TOTAL, OPERAND] = [SKEW_BYTES, SKEW_BYTES + PIECE_BYTES];
const VECTOR_BYTES = 16;

/** `total = total instruction operand`, over as many bytes as its argument says, rounded up. */
function loopOf(dtype: FloatType, instruction: Instruction): Code {
  const { lanes, Elements } = TYPES[dtype];
  const nans = new Elements(new ArrayBuffer(VECTOR_BYTES)).fill(NaN).buffer;
  const [size, at, value] = [0, 1, 2];
  // prettier-ignore
  return doWhile(
    local.get(at),
    local.get(at), v128.load(TOTAL), local.get(at), v128.load(OPERAND), lanes[instruction],
    // All ranks need the same NaN: `value === value ? value : nans`.
    local.tee(value), v128.const(nans), local.get(value), local.get(value), lanes.eq, v128.bitselect,
    v128.store(TOTAL),
    local.get(at), i32.const(VECTOR_BYTES), i32.add, local.tee(at), local.get(size), i32.lessThan,
  );
}

type Loop = (size: number) => void;

// Node's types leave WebAssembly to the DOM's.
declare const WebAssembly: {
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { run: Loop } };
};

export class VectorKernels {
  readonly #memory = new WebAssembly.Memory({ initial: 1 });
  readonly #bytes = new Uint8Array(this.#memory.buffer);
  readonly #loops: Record<FloatType, Partial<Record<Instruction, Loop>>> = { fp32: {}, fp64: {} };

  /** Nothing under `--jitless`, without vector instructions, or if address space is limited. */
  static create(): VectorKernels | undefined {
    try {
      const kernels = new VectorKernels();
      kernels.#loop('fp32', 'add');
      return kernels;
    } catch {
      return undefined;
    }
  }

  /** As `reduceBytes`. There must be two operands or more, or a divisor. */
  reduce(
    dtype: FloatType,
    op: Program['op'],
    target: Uint8Array,
    operands: readonly Uint8Array[],
    divisor: number,
  ): void {
    const bytes = this.#bytes;
    const combine = this.#loop(dtype, INSTRUCTIONS[op]);
    for (let at = 0; at < target.length; at += PIECE_BYTES) {
      const size = Math.min(PIECE_BYTES, target.length - at);
      bytes.set(operands[0].subarray(at, at + size), TOTAL);
      for (let i = 1; i < operands.length; i++) {
        bytes.set(operands[i].subarray(at, at + size), OPERAND);
        combine(size);
      }
      if (divisor !== 1) {
        const { Elements } = TYPES[dtype];
        new Elements(this.#memory.buffer, OPERAND, size / Elements.BYTES_PER_ELEMENT).fill(divisor);
        this.#loop(dtype, 'div')(size);
      }
      target.set(bytes.subarray(TOTAL, TOTAL + size), at);
    }
  }

  #loop(dtype: FloatType, instruction: Instruction): Loop {
    return (this.#loops[dtype][instruction] ??= new WebAssembly.Instance(
      new WebAssembly.Module(moduleOf(loopOf(dtype, instruction))),
      { host: { memory: this.#memory } },
    ).exports.run);
  }
}
