/**
 * The programs of calls as data, for tools that verify, simulate or tune. Nothing here moves data.
 *
 * @packageDocumentation
 */

export type {
  DeclaredResult,
  Program,
  SharedSettings,
  TuningEntry,
  TuningShape,
  TuningTable,
} from '@hcomm/plugin-api';

export { builtInKernelOf } from './all-to-all-v/kernel.js';
export { framedKernel } from './communicator/collective-kernel.js';
export { algorithmsFor, algorithmsOf, plan, resultOf } from './built-in/plan.js';
export { type OperatorInfo, operatorInfo } from './custom/define-operator.js';
export type { PeerMemory } from './custom/mapped-steps.js';
export type { CustomCall, CustomPlan, OperatorPlanner } from './custom/planner.js';
export {
  type Call,
  type Collective,
  COLLECTIVES,
  type Layout,
  type Plan,
} from './op-common/call.js';
export { tuningShapeOf } from './tuning/tuning-shape.js';
