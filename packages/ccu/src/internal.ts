/**
 * What `@hcomm/coll-comm-mgr` needs to run kernels on its own Threads and channels.
 * It is no public API: a minor release may change it, so those packages depend on this one with `~`.
 *
 * @module
 */
export { Ccu } from './ccu.js';
export { compile, lower } from './compiler/compile.js';
export { disassemble } from './disassemble.js';
export type { Mission } from './mission.js';
export { needsOf } from './quota.js';
