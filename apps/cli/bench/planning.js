// The time that one rank takes to plan a size that it has not seen. Run `npm run compile` first.
import { plan } from '@hccl/ops/plan';
import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';

const OPERATORS = ['allReduce', 'reduce', 'broadcast', 'allGather', 'reduceScatter', 'allToAll'];
const CLUSTERS = { 8: [8], '4,4': [4, 4], '5,3': [5, 3], '128 x 8': Array(128).fill(8) };
const COUNTS = [10, 1e5, 1e7];
const ROUNDS = 21;

function microseconds(operator, graph, count) {
  const calls = Math.ceil(2000 / graph.size);
  const samples = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    for (let i = 0; i < calls; i++) plan({ operator, dtype: 'fp32', count: count + i }, graph, 0);
    return (1000 * (performance.now() - start)) / calls;
  });
  return samples.sort((a, b) => a - b)[ROUNDS >> 1];
}

const table = {};
// The first time through warms the compiler up, and the second overwrites its figures.
for (const [hosts, shape] of [...Object.entries(CLUSTERS), ...Object.entries(CLUSTERS)]) {
  const graph = syntheticRankGraph(shape);
  for (const operator of OPERATORS) {
    const slowest = Math.max(...COUNTS.map((count) => microseconds(operator, graph, count)));
    (table[operator] ??= {})[`hosts ${hosts}`] = Number(slowest.toFixed(1));
  }
}
console.log('Median microseconds per plan, for the slowest of three sizes:');
console.table(table);
