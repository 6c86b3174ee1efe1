import type { Stage, TypedArray } from '@hcomm/plugin-api';
import { invalidProgram } from './program-rules.js';
import { type ProgramUse, useOf } from './program-use.js';

/** What the stages of a sequence need of their arrays. The constructor refuses what cannot run. */
export class SequenceUse {
  readonly stages: readonly ProgramUse[];
  readonly #arrays: readonly TypedArray[];
  readonly #leastBytes: readonly number[];

  constructor(stages: readonly Stage[]) {
    if (stages.length === 0) throw invalidProgram('its sequence has no stage');
    this.stages = stages.map(({ program, buffers }) => useOf(program, buffers.length));
    this.#arrays = stages.flatMap(({ buffers }) => buffers);
    this.#leastBytes = this.stages.flatMap(({ bytes }) => bytes);
    if (this.#arrays.some(({ buffer }) => (buffer as ArrayBuffer).resizable)) {
      throw invalidProgram('an array of its sequence is resizable');
    }
    if (!this.intact()) throw invalidProgram('an array of its sequence is too short');
  }

  /** False once an array has been detached. */
  intact(): boolean {
    const arrays = this.#arrays;
    for (let i = 0; i < arrays.length; i++) {
      if (arrays[i].byteLength < this.#leastBytes[i]) return false;
    }
    return true;
  }
}
