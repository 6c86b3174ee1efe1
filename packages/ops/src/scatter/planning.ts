import { scatterRegions, totalCount } from '../op-common/executor/regions.js';
import { relaying, TREES } from '../op-common/executor/trees.js';
import type { Operator } from '../op-common/selector/operator.js';
import { relayRules } from '../op-common/selector/relay-rules.js';
import { scatterTree } from '../op-common/template/tree.js';
import { scatterResult } from './result.js';

export const scatterPlanning: Operator = {
  algorithms: TREES.map((tree) => relaying(tree, scatterTree)),
  rules: relayRules,
  sharedCount: totalCount,
  regions: (call, size, rank) => scatterRegions(call, size, rank, rank === (call.root ?? 0)),
  result: scatterResult,
};
