export { checkArchitecture, type Report } from './check.js';
export { drawLayers } from './diagram.js';
export { type Boundary, type FrozenSurface, type Layer, readRules, type Rules } from './rules.js';
export type { Violation } from './violation.js';
