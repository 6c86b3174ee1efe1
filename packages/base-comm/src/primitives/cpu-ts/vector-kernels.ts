// WebAssembly reaches only its own memory. Arrays from `comm.alloc` lie in one, and are reduced where
// they are. All else is copied in and out, which is still several times as fast as a JavaScript loop.
import { type DataType, ELEMENT_BYTES, type Program } from '@hcomm/plugin-api';
import { SKEW_BYTES } from '../../common/skew.js';
import {
  copyBytes,
  createMemory,
  type Piece,
  STAGING_BYTES,
  WasmMemory,
} from '../../common/wasm-memory.js';
import { COPY, elementsPerRound, lanesOf, type Loop, loopOf, type Pass } from './vector-code.js';
import { type Code, moduleOf } from './wasm-module.js';

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { run: Loop } };
};

/** A memory's staging bytes hold a piece of the total so far, and of two operands. */
const PIECE_BYTES = 16 * 1024;
const [TOTAL, LEFT, RIGHT] = [0, 1, 2].map((index) => SKEW_BYTES + index * PIECE_BYTES);

/** One loop, compiled for each memory that it meets. */
class Kernel {
  readonly #loops = new WeakMap<WasmMemory, Loop>();
  readonly #modules = new Map<boolean, object>();

  constructor(private readonly code: Code) {}

  on(memory: WasmMemory): Loop {
    return this.#loops.get(memory) ?? this.#instantiate(memory);
  }

  #instantiate(home: WasmMemory): Loop {
    const shared = home.id !== 0;
    const module = this.#modules.get(shared) ?? new WebAssembly.Module(moduleOf(this.code, shared));
    const { run } = new WebAssembly.Instance(module, { host: { memory: home.memory } }).exports;
    this.#modules.set(shared, module);
    this.#loops.set(home, run);
    return run;
  }
}

const kernels = new Map<string, Kernel>();
const copyKernel = new Kernel(COPY);

function kernelOf(pass: Pass): Kernel {
  const key = Object.values(pass).join();
  if (!kernels.has(key)) kernels.set(key, new Kernel(loopOf(pass)));
  return kernels.get(key)!;
}

let ownMemory: WasmMemory | false | undefined;

/** False without WebAssembly or its vector instructions. */
export function hasVectors(): boolean {
  if (ownMemory !== undefined) return ownMemory !== false;
  try {
    const memory = new WasmMemory(createMemory(STAGING_BYTES, false)!, 0);
    copyKernel.on(memory);
    ownMemory = memory;
  } catch {
    ownMemory = false;
  }
  return hasVectors();
}

export function copyPiece(target: Piece, source: Piece): void {
  const { memory, address, bytes } = target;
  if (!memory || memory !== source.memory) copyBytes(bytes, 0, source.bytes);
  else copyKernel.on(memory)(address, source.address, 0, bytes.length, 1);
}

/** A `Reduction`, as one pass for each operand after the first. It needs `hasVectors`. */
export class VectorReduction {
  readonly #passes: Kernel[] = [];
  readonly #widths: number[];
  readonly #targetWidth: number;
  readonly #piece: number;
  readonly #round: number;
  /** Where the first operand is staged: in place of the total, if it is as wide. */
  readonly #firstStage: number;

  constructor(
    op: Program['op'],
    target: DataType,
    operands: readonly DataType[],
    private readonly divisor: number,
  ) {
    const lanes = lanesOf(target);
    for (let i = 1; i === 1 || i < operands.length; i++) {
      const last = i >= operands.length - 1;
      const [left, right] = [i === 1 ? operands[0] : lanes, operands.at(i)];
      const divides = last && divisor !== 1;
      this.#passes.push(kernelOf({ op, target: last ? target : lanes, left, right, divides }));
    }
    this.#widths = operands.map((dtype) => ELEMENT_BYTES[dtype]);
    this.#targetWidth = ELEMENT_BYTES[target];
    this.#piece = PIECE_BYTES / ELEMENT_BYTES[lanes];
    this.#round = elementsPerRound(lanes);
    this.#firstStage = operands[0] === lanes ? TOTAL : LEFT;
  }

  run(target: Piece, operands: readonly Piece[]): void {
    let shared = target.memory;
    for (let i = 0; !shared && i < operands.length; i++) shared = operands[i].memory;
    const home = shared ?? (ownMemory as WasmMemory);
    const passes = this.#passes;
    const width = this.#targetWidth;
    const all = target.bytes.length / width;
    const total = home.staging + TOTAL;
    for (let at = 0; at < all; at += this.#piece) {
      const count = Math.min(this.#piece, all - at);
      // A loop may read past an operand, but must not write past the target.
      const inPlace = target.memory === home && count % this.#round === 0;
      let left = this.#stage(home, operands, 0, at, count, this.#firstStage);
      for (let i = 1; i <= passes.length; i++, left = total) {
        const right = i < operands.length ? this.#stage(home, operands, i, at, count, RIGHT) : 0;
        const into = inPlace && i === passes.length ? target.address + at * width : total;
        passes[i - 1].on(home)(into, left, right, count, this.divisor);
      }
      if (!inPlace)
        copyBytes(target.bytes, at * width, home.region.piece(total, count * width).bytes);
    }
  }

  /** The address in `home` of some of an operand's elements. */
  #stage(
    home: WasmMemory,
    operands: readonly Piece[],
    index: number,
    at: number,
    count: number,
    stage: number,
  ): number {
    const { bytes, memory, address } = operands[index];
    const width = this.#widths[index];
    if (memory === home) return address + at * width;
    const whole = count * width === bytes.length;
    const part = whole ? bytes : bytes.subarray(at * width, (at + count) * width);
    copyBytes(home.region.piece(home.staging, STAGING_BYTES).bytes, stage, part);
    return home.staging + stage;
  }
}
