export type { VirtualRank } from './virtual-rank.js';
export { type Fault, type Place, VerificationError } from './verifier/error.js';
export { verify, type VerifyOptions, type VerifyReport } from './verifier/verify.js';
export type { SimulatedMessage, SimulatedStep } from './simulator/events.js';
export type { LinkSpeed } from './simulator/network.js';
export { condense } from './simulator/script.js';
export {
  simulate,
  type SimulatedRank,
  type SimulateOptions,
  type SimulationReport,
} from './simulator/simulate.js';
export {
  type Holding,
  replay,
  type Replay,
  type ReplayedTask,
  type ReplayOptions,
} from './replay.js';
