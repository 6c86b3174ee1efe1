// Reductions of fp32, fp64 and bits in WebAssembly's vector instructions. Even with the copies into its
// memory and back, they are several times as fast as a loop in JavaScript.
import type { Program } from '@hcomm/plugin-api';
import { SKEW_BYTES } from '../../common/skew.js';
import { type Code, doWhile, f32x4, f64x2, i32, local, moduleOf, v128 } from './wasm-module.js';

const TYPES = {
  fp32: { lanes: f32x4, Elements: Float32Array },
  fp64: { lanes: f64x2, Elements: Float64Array },
};
type FloatType = keyof typeof TYPES;
type Lanes = FloatType | 'bits';

const INSTRUCTIONS = { sum: 'add', prod: 'mul', max: 'max', min: 'min', div: 'div' } as const;
type Operation = Program['op'] | 'div';

/** The memory holds a piece of the total so far, and a piece of the next operand. */
const PIECE_BYTES = 16 * 1024;
const [TOTAL, OPERAND] = [SKEW_BYTES, SKEW_BYTES + PIECE_BYTES];
const VECTOR_BYTES = 16;

/** The locals of a loop. */
const [SIZE, AT, VALUE] = [0, 1, 2];

/** Combines the two vectors on the stack. */
function combinationOf(type: Lanes, operation: Operation): Code {
  if (type === 'bits') return v128[operation as 'and' | 'or' | 'xor'];
  const { lanes, Elements } = TYPES[type];
  const nans = new Elements(new ArrayBuffer(VECTOR_BYTES)).fill(NaN).buffer;
  // prettier-ignore
  return [
    lanes[INSTRUCTIONS[operation as keyof typeof INSTRUCTIONS]],
    // All ranks need the same NaN: `value === value ? value : nans`.
    local.tee(VALUE), v128.const(nans), local.get(VALUE), local.get(VALUE), lanes.eq, v128.bitselect,
  ].flat();
}

/** `total = total operation operand`, over as many bytes as its argument says, rounded up. */
function loopOf(type: Lanes, operation: Operation): Code {
  // prettier-ignore
  return doWhile(
    local.get(AT),
    local.get(AT), v128.load(TOTAL), local.get(AT), v128.load(OPERAND), combinationOf(type, operation),
    v128.store(TOTAL),
    local.get(AT), i32.const(VECTOR_BYTES), i32.add, local.tee(AT), local.get(SIZE), i32.lessThan,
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
  readonly #loops: Record<Lanes, Partial<Record<Operation, Loop>>> = {
    fp32: {},
    fp64: {},
    bits: {},
  };

  /** Nothing under `--jitless`, without vector instructions, or if address space is limited. */
  static create(): VectorKernels | undefined {
    try {
      const kernels = new VectorKernels();
      kernels.#loop('fp32', 'sum');
      return kernels;
    } catch {
      return undefined;
    }
  }

  /** As `reduceBytes`. There must be two operands or more, or a divisor. */
  reduce(
    type: Lanes,
    op: Program['op'],
    target: Uint8Array,
    operands: readonly Uint8Array[],
    divisor: number,
  ): void {
    const bytes = this.#bytes;
    const combine = this.#loop(type, op);
    for (let at = 0; at < target.length; at += PIECE_BYTES) {
      const size = Math.min(PIECE_BYTES, target.length - at);
      bytes.set(operands[0].subarray(at, at + size), TOTAL);
      for (let i = 1; i < operands.length; i++) {
        bytes.set(operands[i].subarray(at, at + size), OPERAND);
        combine(size);
      }
      if (divisor !== 1 && type !== 'bits') {
        const { Elements } = TYPES[type];
        new Elements(this.#memory.buffer, OPERAND, size / Elements.BYTES_PER_ELEMENT).fill(divisor);
        this.#loop(type, 'div')(size);
      }
      target.set(bytes.subarray(TOTAL, TOTAL + size), at);
    }
  }

  #loop(type: Lanes, operation: Operation): Loop {
    return (this.#loops[type][operation] ??= new WebAssembly.Instance(
      new WebAssembly.Module(moduleOf(loopOf(type, operation))),
      { host: { memory: this.#memory } },
    ).exports.run);
  }
}
