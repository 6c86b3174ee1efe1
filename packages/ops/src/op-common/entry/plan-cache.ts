import {
  type DataType,
  type Executable,
  hashText,
  type Program,
  type ReduceOp,
  type Signature,
  type TypedArray,
} from '@hcomm/plugin-api';
import { RecentCalls } from './recent-calls.js';

/** What tells calls with one key apart. */
export interface Shape {
  readonly operator: string;
  readonly dtype: DataType;
  readonly op: ReduceOp | undefined;
  /** The root, or a transfer's peer. */
  readonly root: number | undefined;
  readonly inPlace: boolean;
  readonly algo: string | undefined;
}

/** A call that is ready to launch. */
export class Prepared {
  #labelled: Signature;

  constructor(
    readonly shape: Shape,
    readonly program: Program,
    readonly executable: Executable,
    private readonly unlabelled: Signature,
  ) {
    this.#labelled = unlabelled;
  }

  get algorithm(): string {
    return String(this.unlabelled.fields.algorithm);
  }

  signature(label: string | undefined): Signature {
    if (label === undefined) return this.unlabelled;
    if (this.#labelled.fields.label === label) return this.#labelled;
    const { hash, fields } = this.unlabelled;
    return (this.#labelled = {
      hash: hashText(`label=${label}`, hash),
      fields: { ...fields, label },
    });
  }
}

export type Launchable = readonly [prepared: Prepared, input: TypedArray, output: TypedArray];

const MOST_PLANS = 1024;

/** Plans by count, or by the text of a V call's layout. The oldest go first when it is full. */
export class PlanCache {
  readonly recent = new RecentCalls();
  readonly #plans = new Map<number | string, Prepared[]>();
  /** It lives on, because a new one would step over every deleted entry. */
  readonly #oldestFirst = this.#plans.entries();
  #size = 0;

  // The shape comes in pieces, so that a hit allocates nothing.
  find(
    key: number | string,
    operator: string,
    dtype: DataType,
    op: ReduceOp | undefined,
    root: number | undefined,
    inPlace: boolean,
    algo: string | undefined,
  ): Prepared | undefined {
    const candidates = this.#plans.get(key);
    if (candidates === undefined) return undefined;
    for (let i = 0; i < candidates.length; i++) {
      const { shape } = candidates[i];
      if (shape.operator !== operator || shape.root !== root || shape.dtype !== dtype) continue;
      if (shape.op === op && shape.inPlace === inPlace && shape.algo === algo) return candidates[i];
    }
    return undefined;
  }

  clear(): void {
    for (const plans of this.#plans.values()) {
      for (const { executable } of plans) executable.release();
    }
    this.recent.clear();
    this.#plans.clear();
    this.#size = 0;
  }

  add(key: number | string, prepared: Prepared): Prepared {
    if (this.#size >= MOST_PLANS) {
      const [oldest, plans] = this.#oldestFirst.next().value!;
      for (const { executable } of plans) executable.release();
      this.recent.clear();
      this.#plans.delete(oldest);
      this.#size -= plans.length;
    }
    this.#plans.set(key, this.#plans.get(key)?.concat(prepared) ?? [prepared]);
    this.#size++;
    return prepared;
  }
}
