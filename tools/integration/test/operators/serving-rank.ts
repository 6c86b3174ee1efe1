// One rank of two. Rank 0 serves HTTP during an AllReduce of the given MiB, and is its own client.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { allReduce, type Engine, init, recv, send } from '@hccl/ops';

const REQUESTS = 20;
const PERIOD = 1021;

const comm = await init();
const data = new Float32Array((Number(process.argv[2]) * 2 ** 20) / 4);
for (let i = 0; i < data.length; i++) data[i] = (i % PERIOD) + comm.rank;
const reduce = () => allReduce(comm, data, { engine: process.argv[3] as Engine | undefined });

if (comm.rank === 1) {
  await recv(comm, new Uint8Array(1), { from: 0 });
  await reduce();
} else {
  // In place, the first and last element change as the call starts and ends.
  const stage = () => Number(data[1] !== 1) + Number(data.at(-1) !== (data.length - 1) % PERIOD);
  const server = createServer((_, response) => response.end(String(stage())));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const answers = [0, 0, 0];
  const ask = async () => {
    const [response] = await once(get({ host: '127.0.0.1', port }), 'response');
    answers[Number(String(Buffer.concat(await response.toArray())))]++;
  };

  let ended = false;
  const call = reduce().finally(() => (ended = true));
  // The peer joins the call only after these, so a call that held the event loop would never end.
  for (let i = 0; i < REQUESTS; i++) await ask();
  await send(comm, new Uint8Array(1), { to: 1 });
  while (!ended) await ask();
  await call;
  server.close();
  console.log(JSON.stringify({ whileWaiting: answers[0], whileMoving: answers[1] }));
}
assert.ok(data.every((value, i) => value === 2 * (i % PERIOD) + 1));
await comm.destroy();
