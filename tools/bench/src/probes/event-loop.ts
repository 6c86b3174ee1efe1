// Prints the event loop's delay, in seconds, while this rank awaits large calls.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { init } from '@hccl/ops';
import { arraysOf, callOf } from './calls.js';

const [bytes, calls] = process.argv.slice(2).map(Number);
const comm = await init();
const call = callOf(comm, 'allReduce', bytes / 4, arraysOf(bytes / 4), 'async');
await call();

const delays = monitorEventLoopDelay({ resolution: 1 });
const began = performance.now();
delays.enable();
for (let i = 0; i < calls; i++) await call();
delays.disable();
// A loop that never turned has no samples, which must not pass for no delay.
const blocked = delays.count < 2 ? (performance.now() - began) / 1000 : undefined;
const [p99, most] = [delays.percentile(99), delays.max].map((each) => blocked ?? each / 1e9);
console.log(JSON.stringify({ p99, most }));
await comm.destroy();
