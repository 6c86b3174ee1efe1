// A rank that starts children in several ways, and prints how many ranks each counted in its job.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { parentPort, Worker } from 'node:worker_threads';
import { allReduce, init, launch } from '@hccl/ops';

const self = fileURLToPath(import.meta.url);
const comm = await init();

async function throughShell() {
  const args = ['-c', '"$@"; exit', 'sh', process.execPath, self, 'child'];
  return Number((await promisify(execFile)('sh', args)).stdout);
}

if (process.argv[2] === 'child') {
  const [count] = await allReduce(comm, Int32Array.of(1));
  await comm.destroy();
  if (parentPort) parentPort.postMessage(count);
  else console.log(count);
} else {
  const counts = { shell: await throughShell() };
  [counts.worker] = await once(new Worker(self, { argv: ['child'] }), 'message');
  const output = ({ text }) => (counts.launched = Number(text));
  await launch(self, { size: 3, args: ['child'], output });
  const copy = await comm.dup();
  await comm.destroy();
  counts.derived = await throughShell();
  await copy.destroy();
  counts.later = await throughShell();
  console.log(JSON.stringify(counts));
}
