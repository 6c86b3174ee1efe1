export { checkArchitecture, type Report } from './check.js';
export { drawLayers } from './diagram.js';
export { readRules, type Rules } from './rules.js';
export type { Violation } from './violation.js';
