import type { Communicator } from '../communicator/communicator.js';
import type { CustomOperator, CustomOperatorSync } from './define-operator.js';
import type { CustomCall, CustomPlan, OperatorPlanner } from './planner.js';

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
export const INFO = Symbol.for('hccl.ops.operator.1');

/** The planner and both functions of either function of `defineOperator`; otherwise nothing. */
export function operatorInfo(value: unknown): OperatorInfo | undefined {
  return typeof value === 'function' ? (value as { [INFO]?: OperatorInfo })[INFO] : undefined;
}
