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

// Every batch spans all sizes, so that the first three quarters warm up all that the last one runs.
const [fresh, seen]: number[][] = [[], []];
for (let batch = 1; batch <= batches; batch++) {
  const calls = Array.from({ length: SIZES_PER_BATCH }, (_, i) =>
    callOf(comm, operator, comm.size * (batch + i * batches), arrays),
  );
  const [first, again] = [secondsPerCall(calls), secondsPerCall(calls)];
  if (batch <= 0.75 * batches) continue;
  fresh.push(first);
  seen.push(again);
}
const extra = median(fresh.map((seconds, batch) => seconds - seen[batch]));
console.log(JSON.stringify({ fresh: median(seen) + extra, seen: median(seen) }));
await comm.destroy();
