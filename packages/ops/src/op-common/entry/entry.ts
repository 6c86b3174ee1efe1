import type { Context } from './context.js';
import type { CallOptions } from './options.js';

/** The entry of an operator: it checks the arguments and starts the call. */
export interface Entry<Data, Options extends CallOptions> {
  readonly name: string;
  readonly options: ReadonlySet<string>;
  /** From `nextSlot`, if `start` calls `addChecked`. */
  readonly slot?: number;
  /** A transfer takes no number among the collectives, and checks for itself if it can block. */
  readonly transfer?: boolean;
  /** It may leave any part of `out` as it was. */
  readonly readsOut?: boolean;
  /** Returns the result, or a `Deferred` one. */
  start(context: Context, data: Data, options: Options): unknown;
  /** The arrays of a call that has started, if they are not just `data` and those of its options. */
  arrays?(data: Data, options: Options, context: Context): readonly unknown[];
}
