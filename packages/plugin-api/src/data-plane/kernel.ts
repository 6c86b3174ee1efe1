import { type DataType, typedArrayName } from '../common/data-types.js';
import { HcclError } from '../common/error.js';
import type { NumberType } from './microcode.js';
import type { Program } from './program.js';

/** A whole number: one that is known while a kernel is recorded, or one that is not. */
export type Scalar = number | Value;

/** A whole number that a kernel computes when it runs. */
export interface Value {
  /** `this + other`. */
  add(other: Scalar): Value;
  /** `this - other`. */
  sub(other: Scalar): Value;
  /** `this * other`. */
  mul(other: Scalar): Value;
  /** `this / other`, rounded down. */
  div(other: Scalar): Value;
  /** The remainder of `div`. It has the sign of `other`. */
  mod(other: Scalar): Value;
  /** The smaller of the two. */
  min(other: Scalar): Value;
  /** The larger of the two. */
  max(other: Scalar): Value;
  /** `this < other`. */
  lt(other: Scalar): Condition;
  /** `this <= other`. */
  le(other: Scalar): Condition;
  /** `this > other`. */
  gt(other: Scalar): Condition;
  /** `this >= other`. */
  ge(other: Scalar): Condition;
  /** `this === other`. */
  eq(other: Scalar): Condition;
  /** `this !== other`. */
  ne(other: Scalar): Condition;
}

/** A `Value` that a kernel can change. */
export interface Variable extends Value {
  /** Assigns `value`. */
  set(value: Scalar): void;
}

/** A truth value that a kernel computes when it runs. */
export interface Condition {
  /** Both hold. */
  and(other: Condition): Condition;
  /** At least one holds. */
  or(other: Condition): Condition;
  /** This one does not hold. */
  not(): Condition;
}

/** An argument that is a list. */
export interface ValueList {
  /** The length that its parameter declares. */
  readonly length: number;
  /** The item at `index`, from 0. */
  at(index: Scalar): Value;
}

/** A place in this rank's memory. Offsets and counts are in elements of the kernel's type. */
export interface LocalAddress {
  /** Tells it from a `RemoteAddress`. */
  readonly kind: 'local';
  /** The place `offset` elements further on. */
  add(offset: Scalar): LocalAddress;
}

/** A place in memory that a peer has exposed. */
export interface RemoteAddress {
  /** Tells it from a `LocalAddress`. */
  readonly kind: 'remote';
  /** The place `offset` elements further on. */
  add(offset: Scalar): RemoteAddress;
}

/** A counting signal: each wait takes one record. */
export interface KernelEvent {
  /** Adds a record. */
  record(): void;
  /** Waits for a record, and takes it. */
  wait(): void;
}

/** Records a kernel. Each task ends before the next begins, except within `together`. */
export interface KernelBuilder {
  /** The first array of a launch. */
  readonly input: LocalAddress;
  /** The second array of a launch. */
  readonly output: LocalAddress;
  /** An on-chip buffer of `count` elements. It keeps its contents from launch to launch. */
  buffer(count: number): LocalAddress;
  /** Within `inWindows`: host memory that stands for `count` elements, one window at a time. */
  scratch(count: Scalar): LocalAddress;
  /** The start of the memory that `peer` has exposed under `key`. */
  remote(peer: number, key: number): RemoteAddress;
  /** Event 0 to 63 of the channel to `peer`, or else of this rank's missions and Threads. */
  event(index: number, peer?: number): KernelEvent;

  /** A new variable. */
  variable(initial: Scalar): Variable;
  /** Number `index` of a list of `type` that starts at `address`. */
  load(type: NumberType, address: LocalAddress, index?: Scalar): Value;
  /** Writes `value` as number `index` of such a list. */
  store(type: NumberType, address: LocalAddress, index: Scalar, value: Scalar): void;

  /** Runs `then` if the condition holds, and else `otherwise`. */
  if(condition: Condition, then: () => void, otherwise?: () => void): void;
  /** Runs `body` for as long as the condition holds. */
  while(condition: () => Condition, body: () => void): void;
  /** Counts from `start` up to, but without, `end`. */
  for(start: Scalar, end: Scalar, body: (index: Value) => void): void;
  /** Fails the launch with `message` unless the condition holds. */
  assert(condition: Condition, message: string): void;

  /** The tasks of `body` are one step: they advance together, and none may write what another uses. */
  together(body: () => void): void;
  /** The steps of `body` repeat over windows of `window` elements of each task, as a Program's do. */
  inWindows(window: Scalar, body: () => void): void;

  /** Sends one message. */
  send(peer: number, source: LocalAddress, count: Scalar): void;
  /** Receives the peer's next message. */
  recv(peer: number, target: LocalAddress, count: Scalar): void;
  /** `target = (operands[0] op operands[1] op …) / divisor`. A number is that peer's next message. */
  fold(
    target: LocalAddress,
    operands: readonly (number | LocalAddress)[],
    count: Scalar,
    divisor?: Scalar,
  ): void;
  /** `target = source`. */
  localCopy(target: LocalAddress, source: LocalAddress, count: Scalar): void;
  /** `target = target op source`. */
  localReduce(target: LocalAddress, source: LocalAddress, count: Scalar): void;
  /** Copies into a peer's memory. It ends when `source` may be reused. */
  write(target: RemoteAddress, source: LocalAddress, count: Scalar): void;
  /** As `write`, but `target = target op source`. */
  writeReduce(target: RemoteAddress, source: LocalAddress, count: Scalar): void;
  /** Copies from a peer's memory. */
  read(target: LocalAddress, source: RemoteAddress, count: Scalar): void;
  /** As `read`, but `target = target op source`. */
  readReduce(target: LocalAddress, source: RemoteAddress, count: Scalar): void;
  /** Ends when the peer has applied every earlier write. */
  fence(peer: number): void;
}

/** Each argument is one number, or a list of the given length. */
export type KernelParameters = Readonly<Record<string, 'scalar' | number>>;

/** `List` for a parameter that is a list, and `One` for a scalar. */
export type ByShape<Shape, List, One> = Shape extends number ? List : One;

/** The arguments as a kernel sees them. */
export type KernelValues<P extends KernelParameters> = {
  readonly [Name in keyof P]: ByShape<P[Name], ValueList, Value>;
};

/** The arguments as a launch gives them. */
export type KernelArguments<P extends KernelParameters> = {
  readonly [Name in keyof P]: ByShape<P[Name], ArrayLike<number>, number>;
};

/** The source of a CCU kernel. `record` runs once, when the kernel is compiled. */
export interface Kernel<P extends KernelParameters = KernelParameters> {
  /** Names it in errors and listings. */
  readonly name: string;
  /** The type of the elements that it moves. */
  readonly dtype: DataType;
  /** How it reduces: `'sum'` by default. */
  readonly op?: Program['op'];
  /** Its arguments, by name. */
  readonly parameters: P;
  /** Its tasks are known never to overlap, so launches need not check that. */
  readonly disjoint?: boolean;
  /** Says what it does, by calls of `k`. */
  record(k: KernelBuilder, args: KernelValues<P>): void;
}

const isList = (value: unknown): boolean =>
  Array.isArray(value) || typedArrayName(value) !== undefined;

/** A checked copy of a launch's arguments, in the order of the kernel's parameters. */
export function flattenArguments<P extends KernelParameters>(
  { name, parameters }: Kernel<P>,
  args: KernelArguments<P>,
): number[] {
  const refuse = (problem: string): never => {
    throw new HcclError('HCCL_E_PARA', `${name}: ${problem}.`);
  };
  if (typeof args !== 'object' || args === null) refuse('its arguments must be an object');
  const flat: number[] = [];
  for (const key in args) if (!(key in parameters)) refuse(`it has no parameter ${key}`);
  for (const key in parameters) {
    const length: 'scalar' | number = parameters[key];
    const given = (length === 'scalar' ? [args[key]] : args[key]) as ArrayLike<number>;
    if (length !== 'scalar' && (!isList(given) || given.length !== length)) {
      refuse(`the argument ${key} must be a list of ${length} numbers`);
    }
    for (let i = 0; i < given.length; i++) {
      if (!Number.isSafeInteger(given[i])) {
        refuse(`the argument ${key}${length === 'scalar' ? '' : `[${i}]`} must be a whole number`);
      }
      flat.push(given[i]);
    }
  }
  return flat;
}
