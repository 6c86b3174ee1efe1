// An AllReduce by one-sided writes, with L2 alone.
import assert from 'node:assert/strict';
import { acquireResources, createCommunicator } from '@hcomm/coll-comm-mgr';

const comm = await createCommunicator();
const { rank, size } = comm;
const resources = await acquireResources(comm);
const thread = resources.acquireThread();
const peers = [...Array(size).keys()].filter((peer) => peer !== rank);
const channels = await Promise.all(peers.map((peer) => resources.acquireChannel(peer)));
const meet = (notify) =>
  Promise.all(
    ['channelNotifyRecord', 'channelNotifyWait'].flatMap((call) =>
      channels.map((channel) => thread[call](channel, notify)),
    ),
  );

if (process.argv[2] === 'stop') {
  await meet(0);
  if (rank === 1) process.kill(process.pid, 'SIGSTOP');
  const { ranks, fatal } = await thread.channelNotifyWait(channels[0], 5).catch((error) => error);
  console.log(JSON.stringify({ ranks, fatal }));
  process.exit();
}

const length = 50_000;
const own = new Int32Array(length).map((_, i) => i + 7 * rank);
const inbox = resources.allocMemory('inbox', Int32Array, size * length).array;
const rowOf = (memory, owner) => memory.subarray(owner * length, (owner + 1) * length);
for (const peer of peers) {
  await thread.writeReduce(rowOf(await resources.remoteMemory(peer, 'inbox'), rank), own);
}
await meet(1);
for (const peer of peers) await thread.localReduce(own, rowOf(inbox, peer));
assert.ok(own.every((sum, i) => sum === size * i + (7 * size * (size - 1)) / 2));

const remote = rowOf(await resources.remoteMemory((rank + 1) % size, 'inbox'), rank);
let seen = await remote.map().catch((error) => assert.equal(error.code, 'HCCL_E_NOT_SUPPORT'));
console.log(seen ? 'mapped' : 'read');
if (!seen) await thread.read((seen = new Int32Array(length)), remote);
assert.equal(seen[5], 5 + 7 * rank);
await meet(2);
