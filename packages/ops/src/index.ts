export {
  launch,
  type LaunchEntry,
  type LaunchError,
  type LaunchOptions,
  type OutputLine,
  type RankExit,
} from './launch/launch.js';
export {
  type Call,
  type Collective,
  COLLECTIVES,
  type Layout,
  type Plan,
  type PlanSettings,
} from './op-common/call.js';
export { partition } from './op-common/partition.js';
export { algorithmsFor, algorithmsOf, plan, resultOf } from './op-common/plan.js';
