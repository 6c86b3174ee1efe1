export { type CheckOptions, checkPlugin, type CheckResult } from './check-plugin.js';
