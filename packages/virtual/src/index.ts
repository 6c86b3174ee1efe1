/**
 * Verifies and simulates the programs of all ranks of a call. It moves no data.
 *
 * @module
 */
export type { VirtualRank } from './virtual-rank.js';
export { type KernelLaunch, traceKernels } from './kernels/trace-kernels.js';
export { type Place, VerificationError, type VerificationFault } from './verifier/error.js';
export { verify, type VerifyReport } from './verifier/verify.js';
export type { VerifyOptions } from './verifier/well-formed.js';
export type { SimulatedMessage, SimulatedStep } from './simulator/events.js';
export type { LinkSpeed, Slowdown } from './simulator/network.js';
export { type CondensedProgram, condenseProgram } from './simulator/script.js';
export {
  simulate,
  type SimulatedRank,
  type SimulateOptions,
  type SimulateReport,
} from './simulator/simulate.js';
export {
  type Holding,
  type SteppedTask,
  stepThrough,
  type StepThroughOptions,
  type StepThroughReport,
} from './step-through.js';
