export { checkArchitecture, type Report, type Violation } from './check.js';
export { readRules, type Rules } from './rules.js';
