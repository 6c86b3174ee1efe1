// Prints the seconds per call of a rank's first small calls, before V8 has optimised any of them.
import { barrierSync, init } from '@hccl/ops';
import { type Operator, TURNS } from '../cells.js';
import { arraysOf, callOf } from './calls.js';

const CALLS = 1000;

const [operator, manner] = [process.argv[2] as Operator, process.argv[3] as 'sync' | 'async'];
const comm = await init();
const calls = Array.from({ length: TURNS }, () =>
  callOf(comm, operator, comm.size, arraysOf(comm.size), manner),
);
// It opens the channels.
barrierSync(comm);
const start = performance.now();
if (manner === 'sync') for (let i = 0; i < CALLS; i++) calls[i % TURNS]();
else for (let i = 0; i < CALLS; i++) await calls[i % TURNS]();
console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000 / CALLS }));
await comm.destroy();
