/**
 * What the built-in operators are made of, for the authors of others.
 *
 * @packageDocumentation
 */

export {
  type CustomOperator,
  type CustomOperatorSync,
  type CustomOptions,
  type DefinedOperator,
  defineOperator,
  type Widened,
} from './define-operator.js';
export type * from './definition.js';
export {
  allocMemory,
  type MemoryRegion,
  registeredMemory,
  registerMemory,
  registerMemorySync,
  unregisterMemory,
} from './memory.js';
export type { ArrayKind } from '../communicator/alloc.js';
export { registerAlgorithm, registeredAlgorithms } from './register-algorithm.js';
export type { AlgorithmDefinition, Facts, AlgorithmArgs } from '../op-common/executor/algorithm.js';

// Memory and declared results.
export {
  type Block,
  copyOf,
  INPUT,
  OUTPUT,
  reductionOf,
  type Slice,
  slice,
} from '@hcomm/plugin-api';
export { parts, withPieces } from './slices.js';
export { part, type Region } from '../op-common/executor/pieces.js';

// Primitives, and the schedule that records them.
export {
  channelNotifyRecord,
  channelNotifyWait,
  fence,
  fold,
  localCopy,
  localReduce,
  read,
  readReduce,
  recv,
  recvReduce,
  type ScheduleBuilder,
  send,
  type Task,
  threadNotifyRecord,
  threadNotifyWait,
  write,
  writeReduce,
} from '@hcomm/plugin-api';

// Templates.
export { dividing } from '../op-common/executor/average.js';
export { nb, nhr } from '../op-common/template/bruck.js';
export { doubleRing } from '../op-common/template/double-ring.js';
export {
  deal,
  type Group,
  join,
  type Pattern,
  type Template,
} from '../op-common/template/group.js';
export { allReduceMeshOneShot, allToAllMesh, mesh } from '../op-common/template/mesh.js';
export { allToAllPairwise, pairwise } from '../op-common/template/pairwise.js';
export { inSequence, pipeline } from '../op-common/template/pipeline.js';
export { allReduceRecursiveDoubling, rhd } from '../op-common/template/rhd.js';
export { ring } from '../op-common/template/ring.js';
export {
  type Part,
  sideBySide,
  type SideBySideOptions,
} from '../op-common/template/side-by-side.js';
export { together } from '../op-common/template/together.js';
export { binomial, chain, star, type TreeShape } from '../op-common/template/tree-shapes.js';
export * from '../op-common/template/tree.js';

// Topology.
export { allRanks, hostRanks, nearestFirst } from '../op-common/executor/schemes.js';
export { treeNode } from '../op-common/executor/trees.js';
export type { Host } from '../op-common/topo/host-wiring.js';
export { groupAt, type Level, type Topology } from '../op-common/topo/topology.js';
