import type { TypedArray } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { contextOf, invoke, invokeSync } from '../op-common/entry/invoke.js';
import type { OutOptions, ReduceOption, RootOption } from '../op-common/entry/options.js';
import { checkDefinition } from './check-definition.js';
import type { OperatorDefinition, ParameterValues } from './definition.js';
import { CustomEntry } from './entry.js';
import { INFO, type OperatorInfo } from './operator-info.js';
import { OperatorPlanner } from './planner.js';

/** The types of the parameters whose defaults are `Values`. */
type Widened<Values> = {
  readonly [Name in keyof Values]: Values[Name] extends number
    ? number
    : Values[Name] extends string
      ? string
      : Values[Name] extends boolean
        ? boolean
        : readonly number[];
};

/** `op`, `root` and `out` are refused unless the definition calls for them. */
export type CustomOptions<T, Values> = OutOptions<T> & ReduceOption & RootOption & Partial<Values>;

export type CustomOperator<Values = ParameterValues> = <T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: CustomOptions<T, Values>,
) => Promise<T>;

export type CustomOperatorSync<Values = ParameterValues> = <T extends TypedArray>(
  comm: Communicator,
  data: T,
  options?: CustomOptions<T, Values>,
) => T;

export type DefinedOperator<Name extends string, Values> = Record<Name, CustomOperator<Values>> &
  Record<`${Name}Sync`, CustomOperatorSync<Values>>;

/** Gives `{ name, nameSync }`: two functions that are called like the built-in operators. */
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
    explain(comm, call) {
      const { settings, rankGraph, rank } = contextOf('explain', comm).handle;
      return planner.plan({ ...call, settings }, rankGraph, rank);
    },
  };
  const functions = { [planner.name]: info.call, [`${planner.name}Sync`]: info.callSync };
  for (const [name, each] of Object.entries(functions)) {
    Object.defineProperties(each, { name: { value: name }, [INFO]: { value: info } });
  }
  return functions as DefinedOperator<Name, Widened<Values>>;
}
