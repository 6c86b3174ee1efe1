export type { VirtualRank } from './virtual-rank.js';
export { type Fault, type Place, VerificationError } from './verifier/error.js';
export { verify, type VerifyOptions, type VerifyReport } from './verifier/verify.js';
