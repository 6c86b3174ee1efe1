import { isProxy } from 'node:util/types';
import type { LaunchTable, TypedArray } from '@hcomm/plugin-api';
import { typedArrayName } from '@hcomm/plugin-api/internal';
import { NO_ELEMENTS } from './arrays.js';
import { constant, Deferred } from './deferred.js';
import type { CallOptions } from './options.js';
import type { Prepared } from './prepared.js';

export const UNCHECKED = Symbol('unchecked');

/** An option whose value keeps changing, such as a label, fills only so many places. */
const MOST_SIBLINGS = 64;
/** A result is made before it is known that the table has the call, so only a short one. */
const MOST_GUESSED = 4096;

type TableFactory = (options: CallOptions) => LaunchTable | undefined;

/** Makes the result of a call that was given no `out`. */
type Allocate = (data: TypedArray) => TypedArray;

const SLOTS = 32;
let slots = 0;

/** For `Entry.slot`. Entries may share one, as those of two copies of this package do. */
export const nextSlot = (): number => slots++ % SLOTS;

interface AnyEntry {
  readonly slot?: number;
}

/** The first level is an entry and the kind of `data`. Each further one is an option and its value. */
class Choice {
  child: Choice | undefined;
  sibling: Choice | undefined;
  table: LaunchTable | undefined;
  allocate: Allocate | undefined;

  constructor(
    readonly key: unknown,
    readonly value: unknown,
  ) {}

  next(key: unknown, value: unknown): Choice | undefined {
    let last: Choice | undefined;
    let count = 0;
    for (let each = this.child; each; last = each, each = each.sibling, count++)
      if (each.key === key && each.value === value) return each;
    if (count === MOST_SIBLINGS) return undefined;
    return last ? (last.sibling = new Choice(key, value)) : (this.child = new Choice(key, value));
  }
}

/**
 * The operators, kinds of array and options that have passed their checks. The plugin finds the plan
 * for such a call by the sizes of its arrays, so any arrays will do and none is kept. It has no methods,
 * since another copy of this package may use it, with a `Deferred` of its own.
 */
export class CheckedCalls {
  readonly roots = Array.from({ length: SLOTS }, () => new Choice(undefined, undefined));
  /** False once the plugin has declined one for the communicator's own engine. */
  hasTables = true;

  constructor(readonly createTable: TableFactory) {}
}

/**
 * As `Entry.start`. It is short, since most programs end before V8 has optimised it. Links are
 * compared with `undefined`, since asking an object whether it is truthy costs a load.
 */
export function startChecked(
  checked: CheckedCalls | undefined,
  entry: AnyEntry,
  given: TypedArray | undefined,
  options: Record<string, unknown>,
): unknown {
  const { slot } = entry;
  if (checked === undefined || slot === undefined) return UNCHECKED;
  const data = given ?? NO_ELEMENTS;
  let out = data;
  let table: LaunchTable | undefined;
  try {
    const kind = typedArrayName(given);
    let choice = checked.roots[slot].child;
    while (choice !== undefined && (choice.key !== entry || choice.value !== kind))
      choice = choice.sibling;
    if (choice === undefined || options.constructor !== Object) return UNCHECKED;
    let unseen = countGiven(options);
    for (const key in options) {
      let value = options[key];
      if (value !== undefined) {
        unseen--;
        if (key === 'out') value = typedArrayName((out = value as TypedArray)) ?? key;
      }
      choice = choice.child;
      while (choice !== undefined && (choice.key !== key || choice.value !== value))
        choice = choice.sibling;
      if (choice === undefined) return UNCHECKED;
    }
    table = choice.table;
    if (table === undefined || unseen !== 0) return UNCHECKED;
    if (choice.allocate !== undefined) {
      if (data.length > MOST_GUESSED) return UNCHECKED;
      out = choice.allocate(data);
    }
  } catch {
    // As from a getter. Only the checks can refuse a call so that it keeps its number.
    return UNCHECKED;
  }
  const pending = table.launch(data, out);
  if (pending === null) return UNCHECKED;
  const result = out === NO_ELEMENTS ? undefined : out;
  return pending === undefined ? result : new Deferred(pending, constant(result));
}

/** By name, since `for…in` misses an option that is not enumerable. */
function countGiven(options: Record<string, unknown>): number {
  const { out, op, root, dtype, wire, algo, label, engine, timeoutMs, signal } = options;
  const ofResult = isGiven(out) + isGiven(op) + isGiven(root) + isGiven(dtype) + isGiven(wire);
  return (
    ofResult +
    isGiven(algo) +
    isGiven(label) +
    isGiven(engine) +
    isGiven(timeoutMs) +
    isGiven(signal)
  );
}

const isGiven = (value: unknown): number => (value === undefined ? 0 : 1);

/** Whether `for…in` gives now just what the checks have read. */
const isLiteral = (options: object): boolean =>
  !isProxy(options) &&
  Object.getPrototypeOf(options) === Object.prototype &&
  Object.values(Object.getOwnPropertyDescriptors(options)).every(
    (each) => each.enumerable && 'value' in each,
  );

/**
 * For a call that launched `plan` on `data` and `out`, which are one array or do not overlap. One
 * that takes no array launched it on `NO_ELEMENTS`.
 */
export function addChecked(
  checked: CheckedCalls | undefined,
  entry: AnyEntry,
  plan: Prepared,
  data: TypedArray,
  out: TypedArray,
  options: CallOptions & { readonly out?: unknown },
  allocate?: Allocate,
): void {
  // A size that comes only once is not worth an entry.
  if (!checked?.hasTables || !plan.launchedBefore()) return;
  if (options.signal || !isLiteral(options)) return;
  const kind = data === NO_ELEMENTS ? undefined : typedArrayName(data);
  // An empty array may be a detached one.
  if (kind && data.length === 0) return;
  if ((options.out ?? out) !== out) return;
  let choice = checked.roots[entry.slot!].next(entry, kind);
  for (const key in options) {
    const value: unknown = options[key as keyof typeof options];
    choice = choice?.next(key, key === 'out' ? typedArrayName(value) : value);
  }
  if (!choice) return;
  if (options.out === undefined && out !== data)
    choice.allocate = out === NO_ELEMENTS ? constant(out) : allocate;
  choice.table ??= checked.createTable(options);
  if (!choice.table && !options.engine) checked.hasTables = false;
  choice.table?.add(plan.signature(options.label), plan.executable, data, out);
}
