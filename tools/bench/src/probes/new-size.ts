// Prints the seconds per call of one operator, with sizes that are new and then with the same again.
import { barrierSync, init } from '@hccl/ops';
import type { Operator } from '../cells.js';
import { median } from '../statistics.js';
import { arraysOf, callOf } from './calls.js';

/** Well within the plan cache. */
const SIZES_PER_BATCH = 50;

const [operator, batches] = [process.argv[2] as Operator, Number(process.argv[3])];
const comm = await init();
const total = batches * SIZES_PER_BATCH;
const arrays = arraysOf(comm.size * total);

function secondsPerCall(calls: readonly (() => unknown)[]): number {
  barrierSync(comm);
  const start = performance.now();
  for (const call of calls) call();
  barrierSync(comm);
  return (performance.now() - start) / 1000 / calls.length;
}

// From large to small: three quarters warm up, and in the last little time goes to the data.
const [fresh, seen]: number[][] = [[], []];
for (let largest = total; largest > 0; largest -= SIZES_PER_BATCH) {
  const calls = Array.from({ length: SIZES_PER_BATCH }, (_, i) =>
    callOf(comm, operator, comm.size * (largest - i), arrays),
  );
  const [first, again] = [secondsPerCall(calls), secondsPerCall(calls)];
  if (largest > total / 4) continue;
  fresh.push(first);
  seen.push(again);
}
const extra = median(fresh.map((seconds, batch) => seconds - seen[batch]));
console.log(JSON.stringify({ fresh: median(seen) + extra, seen: median(seen) }));
await comm.destroy();
