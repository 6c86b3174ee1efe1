export type { TuningEntry, TuningShape, TuningTable } from '@hcomm/plugin-api';
export { tuningShapeOf } from './tuning-shape.js';
