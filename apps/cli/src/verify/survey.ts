// The calls that look for a user's mistakes where they hide: at one size, or with one type or op.
import { ELEMENT_BYTES } from '@hcomm/plugin-api';
import type { Plannable } from '../operators/plannable.js';
import type { Trial } from '../operators/trial.js';
import type { Arithmetic } from './arithmetic.js';
import { AMPLE } from './custom-sweep.js';
import { CROWDED_TCP, LITTLE_SCRATCH, SETTINGS } from './sweep.js';

/** Calls to make on one cluster. Work is counted in slices, over all ranks and windows. */
export interface Survey {
  /** The most telling first. */
  readonly trials: readonly Trial[];
  /** The work of one call, and of all the calls of one algorithm. */
  readonly mostPerCall: number;
  readonly budget: number;
}

/** From 1 byte to 4 GiB. */
const OCTAVES = 33;
/** A large cluster gets only the first calls, which should give every rank some elements. */
const FIRST_RUNG = 12;
const FINE_STEPS = 4;
/** These share no factor with the octaves or their fine steps, so a walk by them visits each. */
const STRIDES = { octaves: 13, fine: 49 };
const IN_PLACE = [undefined, 'all', 'odd'] as const;

/** What a ring takes in about five windows. */
const fewWindows = (size: number): number => Math.min(2 ** 10 + 32 * size ** 2, 2 ** 17);

export class Surveyor {
  readonly #byOp: Arithmetic[][];
  /** Moves on with every survey, so that each pairs sizes, types and roots anew. */
  #turn = 0;

  constructor(
    private readonly operator: Plannable,
    private readonly arithmetics: readonly Arithmetic[],
    private readonly parameters: Trial['parameters'],
  ) {
    // An average takes the most steps, so it comes first.
    const ops = [...new Set(arithmetics.map(({ op }) => op))];
    ops.sort((a, b) => Number(b === 'avg') - Number(a === 'avg'));
    this.#byOp = ops.map((op) => arithmetics.filter((each) => each.op === op));
  }

  /** One call of every octave, over which the types and ops are spread. */
  broad(size: number): Survey {
    const trials = this.#ladder(size, OCTAVES, STRIDES.octaves);
    return { trials, mostPerCall: fewWindows(size), budget: 2 ** 15 };
  }

  /** Sizes in finer steps and of many windows, and every type with every op in every octave. */
  deep(size: number): Survey[] {
    const fine = this.#ladder(size, OCTAVES * FINE_STEPS, STRIDES.fine);
    const crossed = Array.from({ length: OCTAVES }, (_, round) =>
      this.arithmetics.map((arithmetic, index) => {
        const octave = ((round + index) * STRIDES.octaves) % OCTAVES;
        return this.#trial(size, octave + (round % 2) / 2, arithmetic, round + 2 * index);
      }),
    );
    return [
      { trials: fine, mostPerCall: 2 ** 15, budget: 2 ** 17 },
      { trials: crossed.flat(), mostPerCall: fewWindows(size), budget: 2 ** 19 },
    ].map((survey) => ({ ...survey, mostPerCall: Math.max(survey.mostPerCall, fewWindows(size)) }));
  }

  #ladder(size: number, rungs: number, stride: number): Trial[] {
    const turn = this.#turn++;
    return Array.from({ length: rungs }, (_, index) => {
      const rung = (FIRST_RUNG + (turn % 8) + index * stride) % rungs;
      const octave = (rung * OCTAVES) / rungs + (rungs === OCTAVES ? ((index + turn) % 2) / 2 : 0);
      const types = this.#byOp[index % this.#byOp.length];
      return this.#trial(size, octave, types[(index + turn) % types.length], index + turn);
    });
  }

  /** A call of about `2 ** octave` bytes. Its count is odd unless the octave is whole. */
  #trial(size: number, octave: number, arithmetic: Arithmetic, index: number): Trial {
    const { planner, inBlocks, rooted, ops } = this.operator;
    const exact = Math.ceil(2 ** octave / ELEMENT_BYTES[arithmetic.dtype] / (inBlocks ? size : 1));
    const count = Number.isInteger(octave) ? exact : exact + 1 - (exact % 2);
    const root = rooted ? index % size : undefined;
    const variant = index % 7;
    const usual = [LITTLE_SCRATCH, CROWDED_TCP].at(variant) ?? SETTINGS;
    const settings = { ...usual, strict: ops.length > 0 && variant === 2 };
    if (!planner) return { ...arithmetic, count, root, settings, inPlace: IN_PLACE[index % 3] };
    const { parameters } = this;
    return {
      ...arithmetic,
      count,
      root,
      parameters,
      settings: { ...settings, scratchBytes: AMPLE.scratchBytes },
    };
  }
}
