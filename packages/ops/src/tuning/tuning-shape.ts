import type { RankGraph, TuningShape } from '@hcomm/plugin-api';
import type { Communicator } from '../communicator/communicator.js';
import { contextOf } from '../op-common/entry/context.js';
import { shapeOf } from '../op-common/selector/tuned-algorithm.js';
import { topologyOf } from '../op-common/topo/topology.js';

/** The shape of a tuning table for this communicator, or for any that has this rank graph. */
export function tuningShapeOf(source: Communicator | RankGraph): TuningShape {
  if ('subgraph' in source) return shapeOf(topologyOf(source));
  const { rankGraph, settings } = contextOf('tuningShapeOf', source).handle;
  return shapeOf(topologyOf(rankGraph), settings);
}
