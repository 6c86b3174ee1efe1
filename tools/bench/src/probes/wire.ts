// AllReduce of one size on two hosts, with each wire type in turn.
import { allReduce, init, type WireType } from '@hccl/ops';
import { timeInTurn } from '../time-in-turn.js';

const [rounds, bytes] = process.argv.slice(2).map(Number);
const comm = await init();
const data = new Float32Array(bytes / 4).map((_, i) => (comm.rank + 1) * Math.sin(i));
const out = new Float32Array(data.length);

const ways: Record<string, () => Promise<unknown>> = {};
for (const wire of ['int8', 'bf16', 'fp16', undefined] satisfies (WireType | undefined)[]) {
  await (ways[wire ?? 'fp32'] = () => allReduce(comm, data, { out, wire }))();
  if (!out.every((sum, i) => Math.abs(sum - 3 * Math.sin(i)) < 6 / 126))
    throw new Error(`A wrong result with ${wire}.`);
  out.fill(NaN);
}
// A shaped link saves up for a burst while it idles, so nothing comes between the calls.
console.log(JSON.stringify(await timeInTurn(ways, rounds, 1)));
await comm.destroy();
