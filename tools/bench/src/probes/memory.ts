// Prints this rank's resident bytes after small calls, and how many more large calls leave it with.
import { barrierSync, init } from '@hccl/ops';
import { OPERATORS } from '../cells.js';
import { arraysOf, callOf } from './calls.js';

const count = Number(process.argv[2]) / 4;
const comm = await init();

const small = arraysOf(comm.size);
for (let i = 0; i < 100; i++) callOf(comm, 'allReduce', comm.size, small)();
const joined = process.memoryUsage.rss();

const large = arraysOf(count);
for (const operator of OPERATORS) {
  const call = callOf(comm, operator, count, large);
  for (let i = 0; i < 3; i++) call();
}
barrierSync(comm);
const peak = process.resourceUsage().maxRSS * 1024;
console.log(JSON.stringify({ joined, staging: peak - joined - 2 * large.input.byteLength }));
await comm.destroy();
