import type { DeviceArray, TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { contextOf } from '../op-common/entry/context.js';
import { invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OutOptions, OpOption, RootOption } from '../op-common/entry/options.js';
import { checkDefinition } from './check-definition.js';
import type { OperatorDefinition, ParameterValues } from './definition.js';
import { CustomEntry } from './entry.js';
import { type CustomCall, type CustomPlan, OperatorPlanner } from './planner.js';

/** The types of the parameters whose defaults are `Values`. */
export type Widened<Values> = {
  readonly [Name in keyof Values]: Values[Name] extends number
    ? number
    : Values[Name] extends string
      ? string
      : Values[Name] extends boolean
        ? boolean
        : readonly number[];
};

/**
 * The options of a custom operator, its parameters among them. `op`, `root` and `out` are refused
 * unless the definition calls for them.
 */
export type CustomOptions<T, Values> = OutOptions<T> & OpOption & RootOption & Partial<Values>;

/** A custom operator. It resolves to `out`, to a new array, or in place to `data`. */
export type CustomOperator<Values = ParameterValues> = <T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: CustomOptions<T, Values>,
) => Promise<T>;

/** The blocking form of a {@link CustomOperator}. */
export type CustomOperatorSync<Values = ParameterValues> = <T extends TypedArray | DeviceArray>(
  comm: Communicator,
  data: T,
  options?: CustomOptions<T, Values>,
) => T;

/** What {@link defineOperator} gives: the operator under its name, and its Sync twin. */
export type DefinedOperator<Name extends string, Values> = Record<Name, CustomOperator<Values>> &
  Record<`${Name}Sync`, CustomOperatorSync<Values>>;

/** What tools need of a custom operator. */
export interface OperatorInfo {
  /** Plans its calls with no communicator. */
  readonly planner: OperatorPlanner;
  /** The operator. */
  readonly call: CustomOperator<object>;
  /** Its Sync twin. */
  readonly callSync: CustomOperatorSync<object>;
  /** What this rank would run for a call on `comm`, and why. It moves no data. */
  readonly explain: (comm: Communicator, call: CustomCall) => CustomPlan;
}

/** Any copy of this package finds it under this key. */
const INFO = Symbol.for('hccl.ops.operator.1');

/** The planner and both functions of either function of `defineOperator`; otherwise nothing. */
export function operatorInfo(value: unknown): OperatorInfo | undefined {
  return typeof value === 'function' ? (value as { [INFO]?: OperatorInfo })[INFO] : undefined;
}

/**
 * Gives `{ name, nameSync }`: two functions that are called like the built-in operators.
 *
 * @example
 * ```ts
 * const { rotate } = defineOperator({
 *   name: 'rotate',
 *   result: ({ output, rank, size }) => ({ outputs: [copyOf(output, (rank + 1) % size)] }),
 *   run(schedule, { input, output, rank, size }) {
 *     if (size === 1) schedule.step(localCopy(output, input));
 *     else schedule.step(send((rank + size - 1) % size, input), recv((rank + 1) % size, output));
 *   },
 * });
 * ```
 */
export function defineOperator<
  const Name extends string,
  Values extends ParameterValues = Record<never, never>,
  Context = undefined,
>(
  definition: Omit<OperatorDefinition<Name, Widened<NoInfer<Values>>, Context>, 'parameters'> & {
    readonly parameters?: Values;
  },
): DefinedOperator<Name, Widened<Values>> {
  const general = definition as unknown as OperatorDefinition;
  checkDefinition(general);
  const planner = new OperatorPlanner({ ...general });
  const entry = new CustomEntry(planner);
  const info: OperatorInfo = {
    planner,
    call: (comm, data, options) => invoke(entry, comm, data, options),
    callSync: (comm, data, options) => invokeSync(entry, comm, data, options),
    explain: (comm, call) => entry.plan(contextOf('explain', comm), call),
  };
  const functions = { [planner.name]: info.call, [`${planner.name}Sync`]: info.callSync };
  for (const [name, each] of Object.entries(functions)) {
    Object.defineProperties(each, { name: { value: name }, [INFO]: { value: info } });
  }
  return functions as DefinedOperator<Name, Widened<Values>>;
}
