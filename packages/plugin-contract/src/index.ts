/**
 * Checks that an hcomm plugin does what `@hccl/ops` relies on.
 *
 * @module
 */
export { type CheckOptions, checkPlugin, type CheckResult } from './check-plugin.js';
