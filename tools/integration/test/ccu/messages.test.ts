import { algorithmsFor, type Call, plan } from '@hccl/ops/plan';
import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import { countOf, type Program, unroll } from '@hcomm/plugin-api';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compile } from '../../../../packages/ccu/src/index.js';
import { argumentsOf, exchangeKernel } from '../../../../packages/ops/src/all-to-all-v/kernel.js';
import { programsOf } from '../../../../packages/virtual/src/kernels/sequencer.js';

const GRAPHS = [
  ...[[2], [3], [5], [2, 2], [3, 1, 2]].map((shape) => syntheticRankGraph(shape)),
  syntheticRankGraph([5], { wiring: 'ring' }),
  syntheticRankGraph([4], { wiring: { rows: 2, columns: 2 } }),
];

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
  dtype: fc.constantFrom('fp16', 'fp32', 'fp64'),
  counts: fc.array(count, { minLength: 12, maxLength: 12 }),
  scratchBytes: fc.constantFrom(2 ** 17, 2 ** 26),
  rank: fc.nat(),
});

it('every built-in kernel sends and takes the messages of its plan', () => {
  const compared = new Set<string>();
  const property = fc.property(cases, ({ dtype, counts, scratchBytes, ...drawn }) => {
    const graph = GRAPHS[drawn.graph];
    const rank = drawn.rank % graph.size;
    const layout = (first: number) => {
      const own = counts.slice(first, first + graph.size).with(rank, counts[rank]);
      return { counts: own, displs: own.map((_, peer) => 500_000 * peer) };
    };
    const call: Call = {
      ...{ operator: 'allToAllV', dtype, count: 0, send: layout(0), recv: layout(6) },
      settings: { scratchBytes, strict: false, oversubscribed: false, sharedMemory: true },
    };
    for (const algo of algorithmsFor(call, graph)) {
      const kernel = exchangeKernel(algo, dtype, graph.size, rank)!;
      const programs = [...programsOf(compile(kernel), argumentsOf(call), { trap: expect.fail })];
      const { program } = plan({ ...call, algo }, graph, rank);
      expect(messagesOf(programs), algo).toEqual(messagesOf([program]));
      compared.add(kernel.name);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect([...compared].sort()).toEqual(['allToAllV Mesh', 'allToAllV Pairwise']);
});
