import { OUTPUT, slice, type Task } from '@hcomm/plugin-api';
import type { Algorithm } from '../op-common/executor/algorithm.js';
import { follow, sharesOf } from '../op-common/executor/layered.js';
import { type Scheme, SPREADING_SCHEMES } from '../op-common/executor/schemes.js';
import { starTree, type Tree, TREES, treeBeside } from '../op-common/executor/trees.js';
import {
  oversubscribedHost,
  KiB,
  MiB,
  ringHost,
  sharedHosts,
  smallHost,
} from '../op-common/selector/conditions.js';
import type { Operator, Rule } from '../op-common/selector/operator.js';
import { broadcastTree, scatterTree } from '../op-common/template/tree.js';
import { broadcastResult } from './result.js';

/** What the root of a star may send, to all its peers together. */
const STAR_MAX_BYTES = 512 * KiB;
/** From here the root makes every copy itself, and Mesh measures a fifth faster. */
const OVERSUBSCRIBED_MESH_MIN_BYTES = 16 * MiB;
const TREE_MAX_BYTES = 128 * KiB;
/** Per host: a chain needs several windows for each of its links to fill up. */
const CHAIN_MIN_BYTES = 1 * MiB;

// prettier-ignore
const rules: readonly Rule[] = [
  { use: 'Star', when: (c) => c.size === 2 || (smallHost(c) && c.bytes * (c.size - 1) <= STAR_MAX_BYTES),
    why: 'one step' },
  { use: 'Star', when: (c) => oversubscribedHost(c) && c.bytes < OVERSUBSCRIBED_MESH_MIN_BYTES,
    why: 'ranks outnumber cores: no rank waits for another to forward' },
  { use: 'Mesh', when: smallHost,
    why: 'large data on one host: all ranks share the sending' },
  { use: 'Ring', when: ringHost,
    why: 'the host is wired as a ring' },
  { use: 'Pipeline', when: (c) => c.bytes >= CHAIN_MIN_BYTES * c.topology.hosts.length,
    why: 'bandwidth dominates: the data enters and leaves each host once' },
  { use: 'Hierarchical', when: sharedHosts,
    why: 'the data enters each host once, in log2(hosts) steps' },
  { use: 'Tree', when: (c) => c.bytes <= TREE_MAX_BYTES,
    why: 'latency dominates: log2(ranks) steps' },
  { use: 'NHR',
    why: 'all ranks share the sending, and steps grow with log2(ranks)' },
];

function broadcastDown(tree: Tree): Algorithm {
  return {
    ...tree,
    windowed: tree !== starTree,
    run: (schedule, args, [vector]) => broadcastTree(schedule, tree.nodeOf(args), vector),
  };
}

/** Scatter, then AllGather, less the messages that would tell the root what it knows. */
function scatterThenAllGather(scheme: Scheme): Algorithm {
  return {
    ...scheme,
    cuts: ({ size }) => size * scheme.cuts,
    windowed: true,
    run(schedule, args, [vector]) {
      const { rank, root } = args;
      const isNeeded = (task: Task): boolean =>
        task.kind === 'send' ? task.peer !== root : rank !== root;
      scatterTree(schedule, treeBeside(scheme).nodeOf(args), sharesOf(scheme, args, vector));
      const steps = schedule.capture(() => follow(schedule, scheme, args, vector, 'allGather'));
      for (const step of steps) schedule.step(...step.filter(isNeeded));
    },
  };
}

export const broadcastPlanning: Operator = {
  algorithms: [...TREES.map(broadcastDown), ...SPREADING_SCHEMES.map(scatterThenAllGather)],
  rules,
  sharedCount: ({ count }) => count,
  regions({ count, root = 0 }, _size, rank) {
    const vector = slice(OUTPUT, 0, count);
    return [{ count, from: rank === root ? vector : undefined, to: vector }];
  },
  result: broadcastResult,
};
