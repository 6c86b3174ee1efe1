export { growUnderFire } from './growth.js';
export { configureAll, joinAll, type Setting } from './job.js';
export { Puppet, type PuppetOptions } from './puppet.js';
export type { Scope, ThrownError } from './rank/scope.js';
export { FIELDS } from './rank/steps.js';
