// A mixture-of-experts layer. Each rank has some tokens and one expert. AlltoAllV takes every token
// to its expert, and brings the answer back. The routing is skewed, and some experts stay idle.
//
//   npx hccl run -n 4 apps/examples/src/expert-parallel.ts
import { allToAllV, init } from '@hccl/ops';
import { compare, gelu, join, multiply, random } from './matrix.js';

const [TOKENS, WIDTH, STEPS] = [200, 32, 3];

const comm = await init();
const ranks = [...Array(comm.size).keys()];
const experts = ranks.map((rank) => random(WIDTH * WIDTH, rank, 0.3));

const runExpert = (expert: number, tokens: Float32Array): Float32Array =>
  multiply(tokens, experts[expert], WIDTH).map(gelu);

/** One expert gets most tokens and a third of them get none. Which ones changes at each step. */
const route = (token: Float32Array, step: number): number =>
  (step + Math.floor(token[0] ** 4 * Math.floor((2 * comm.size + 1) / 3))) % comm.size;

for (let step = 0; step < STEPS; step++) {
  const batch = random(TOKENS * WIDTH, 1000 * (step + 1) + comm.rank);
  const tokens = Array.from({ length: TOKENS }, (_, i) =>
    batch.subarray(i * WIDTH, (i + 1) * WIDTH),
  );
  const queues = ranks.map((expert) => tokens.filter((token) => route(token, step) === expert));
  const alone = join(tokens.map((token) => runExpert(route(token, step), token)));

  // Dispatch. No expert knows how much is coming, so the call exchanges the counts first.
  const sent = queues.map((queue) => queue.length * WIDTH);
  const received = ranks.map(() => 0);
  const mine = await allToAllV(comm, join(queues.flat()), {
    sendCounts: sent,
    recvCountsOut: received,
  });

  // Combine. The counts are those of the dispatch, the other way round.
  const answers = await allToAllV(comm, runExpert(comm.rank, mine), {
    sendCounts: received,
    recvCounts: sent,
  });
  queues.flat().forEach((token, i) => token.set(answers.subarray(i * WIDTH, (i + 1) * WIDTH)));

  const load = `expert ${comm.rank} served ${mine.length / WIDTH} tokens`;
  console.log(`step ${step}: ${load}; ${compare(batch, alone)}`);
}
await comm.destroy();
