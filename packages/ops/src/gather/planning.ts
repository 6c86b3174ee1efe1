import { gatherRegions, totalCount } from '../op-common/executor/regions.js';
import { relaying, TREES } from '../op-common/executor/trees.js';
import type { Operator } from '../op-common/selector/operator.js';
import { relayRules } from '../op-common/selector/relay-rules.js';
import { gatherTree } from '../op-common/template/tree.js';
import { gatherResult } from './result.js';

export const gatherPlanning: Operator = {
  algorithms: TREES.map((tree) => relaying(tree, gatherTree)),
  rules: relayRules,
  sharedCount: totalCount,
  regions: (call, size, rank) => gatherRegions(call, size, rank, rank === (call.root ?? 0)),
  result: gatherResult,
};
