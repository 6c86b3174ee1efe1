import type { DeclaredResult } from '@hcomm/plugin-api';
import type { Call } from '../call.js';
import type { Algorithm, Facts } from '../executor/algorithm.js';
import type { Region } from '../executor/pieces.js';
import type { LayerPatterns } from '../executor/routes.js';

/** A row of a selection table. The first rule that holds, and whose algorithm can run, wins. */
export interface Rule {
  /** The name of one of the operator's algorithms. */
  readonly use: string;
  readonly when?: (facts: Facts) => boolean;
  readonly why: string;
}

/** Everything that planning knows of one collective. */
export interface Operator {
  readonly algorithms: readonly Algorithm[];
  readonly rules: readonly Rule[];
  /** The algorithms that can run a given pattern in each layer, best first. */
  readonly layered?: (patterns: LayerPatterns) => readonly Algorithm[];
  /** The elements that the rules see. It must be the same on all ranks. */
  readonly sharedCount: (call: Call, size: number) => number;
  readonly regions: (call: Call, size: number, rank: number) => readonly Region[];
  readonly result: (call: Call, size: number, rank: number) => DeclaredResult;
}
