import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import { countOf, flattenArguments, type Program, unroll } from '@hcomm/plugin-api';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compile } from '../../../../packages/ccu/src/index.js';
import type { Call } from '../../../../packages/ops/src/op-common/call.js';
import { kernelFor } from '../../../../packages/ops/src/op-common/ccu/built-in.js';
import { algorithmsFor, decide, plan } from '../../../../packages/ops/src/op-common/plan.js';
import { programsOf } from './interpret.js';

const GRAPHS = [
  ...[[2], [3], [5], [2, 2], [3, 1, 2]].map((shape) => syntheticRankGraph(shape)),
  syntheticRankGraph([5], { wiring: 'ring' }),
  syntheticRankGraph([4], { wiring: { rows: 2, columns: 2 } }),
];
const OPERATORS = [
  'allReduce',
  'allGather',
  'allGatherV',
  'reduceScatter',
  'reduceScatterV',
  'allToAllV',
] as const;

/** The size of each message in order, by peer and direction, and how each fold takes its own. */
function messagesOf(programs: readonly Program[]): Record<string, string[]> {
  const messages: Record<string, string[]> = {};
  for (const { tasks } of programs.flatMap((program) => [...unroll(program)])) {
    for (const task of tasks) {
      if (task.kind === 'send')
        (messages[`to ${task.peer}`] ??= []).push(`${countOf(task.source)}`);
      if (task.kind !== 'fold') continue;
      const order = task.operands.map((each) => (typeof each === 'number' ? each : 'own'));
      for (const peer of order.filter((each) => each !== 'own')) {
        (messages[`from ${peer}`] ??= []).push(
          `${countOf(task.target)}: ${order} / ${task.divisor}`,
        );
      }
    }
  }
  return messages;
}

const count = fc.oneof(fc.nat(3), fc.nat(5000), fc.nat(400_000));
const cases = fc.record({
  graph: fc.nat(GRAPHS.length - 1),
  operator: fc.constantFrom(...OPERATORS),
  dtype: fc.constantFrom('fp16', 'fp32', 'fp64'),
  op: fc.constantFrom('sum', 'max', 'avg'),
  counts: fc.array(count, { minLength: 12, maxLength: 12 }),
  scratchBytes: fc.constantFrom(2 ** 17, 2 ** 26),
  inPlace: fc.boolean(),
  rank: fc.nat(),
});

it('every built-in kernel sends and takes the messages of its plan', () => {
  const compared = new Set<string>();
  const property = fc.property(cases, ({ operator, dtype, op, counts, scratchBytes, ...drawn }) => {
    const graph = GRAPHS[drawn.graph];
    const rank = drawn.rank % graph.size;
    const layout = (first: number) => {
      const own = counts.slice(first, first + graph.size).with(rank, counts[rank]);
      return { counts: own, displs: own.map((_, peer) => 500_000 * peer) };
    };
    const call: Call = {
      ...{ operator, dtype, op, count: operator.endsWith('V') ? 0 : counts[0] },
      send: /^(reduceScatter|allToAll)V/.test(operator) ? layout(0) : undefined,
      recv: /^(allGather|allToAll)V/.test(operator) ? layout(6) : undefined,
      inPlace: drawn.inPlace && operator !== 'allToAllV',
      settings: { scratchBytes, strict: false, oversubscribed: false, sharedMemory: true },
    };
    for (const algo of algorithmsFor(call, graph)) {
      const choice = kernelFor(decide({ ...call, algo }, graph, rank), rank);
      if (!choice) continue;
      const programs = programsOf(
        compile(choice.kernel),
        flattenArguments(choice.kernel, choice.args),
      );
      const { program } = plan({ ...call, algo }, graph, rank);
      expect(messagesOf(programs), algo).toEqual(messagesOf([program]));
      compared.add(choice.kernel.name);
    }
  });
  fc.assert(property, { numRuns: 300 });
  expect([...compared].sort()).toEqual([
    'allGather Mesh',
    'allGather Ring',
    'allReduce Mesh',
    'allReduce MeshOneShot',
    'allReduce Ring',
    'allToAllV Mesh',
    'allToAllV Pairwise',
    'reduceScatter Mesh',
    'reduceScatter Ring',
  ]);
});
