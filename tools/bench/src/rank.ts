// One rank of HCCL under test. It obeys the same orders as native/mpi-rank.c, in the same way.
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import * as ops from '@hccl/ops';
import { arrayOf } from './arrays.js';
import type { Operator } from './cells.js';
import { differing, fillInput, periodsOf, wrongIn } from './pattern.js';

const [socket, calls, arrays, algo] = process.argv.slice(2);
const comm = await ops.init();
const { rank, size } = comm;
const periods = periodsOf(size);
const blocking = calls !== 'async';
const forced = algo ? { algo } : {};

interface Exercise {
  reset(): void;
  call(iteration: number): unknown;
  countWrong(): number;
}

let inputs: Float32Array = new Float32Array();
let outputs: Float32Array = new Float32Array();

async function reserve(count: number): Promise<void> {
  if (count <= inputs.length) return;
  [inputs, outputs] = [await arrayOf(comm, arrays, count), await arrayOf(comm, arrays, count)];
  fillInput(inputs, periods[rank]);
}

function prepare(operator: Operator, count: number): Exercise {
  const share = count / size;
  const input = inputs.subarray(0, operator === 'allGather' ? share : count);
  const out = outputs.subarray(0, operator === 'reduceScatter' ? share : count);
  const countWrong = (): number => wrongIn(out, operator, rank, periods);

  if (calls === 'copy') {
    return {
      reset: () => out.fill(0),
      call: () => out.set(input),
      countWrong: () => differing(out, periods[rank]),
    };
  }
  if (operator === 'broadcast') {
    const broadcast = blocking ? ops.broadcastSync : ops.broadcast;
    const roots = Array.from({ length: size }, (_, root) => ({ root, ...forced }));
    return {
      reset: () => (rank === 0 ? out.set(input) : out.fill(0)),
      call: (iteration) => broadcast(comm, out, roots[iteration % size]),
      countWrong,
    };
  }
  const operate = blocking ? ops[`${operator}Sync`] : ops[operator];
  const options = { out, ...forced };
  return { reset: () => out.fill(0), call: () => operate(comm, input, options), countWrong };
}

function repeatSync(exercise: Exercise, iterations: number): number {
  ops.barrierSync(comm);
  const start = performance.now();
  for (let i = 0; i < iterations; i++) exercise.call(i);
  return performance.now() - start;
}

async function repeat(exercise: Exercise, iterations: number): Promise<number> {
  await ops.barrier(comm);
  const start = performance.now();
  for (let i = 0; i < iterations; i++) await exercise.call(i);
  return performance.now() - start;
}

async function run(exercise: Exercise, iterations: number): Promise<number> {
  exercise.reset();
  const milliseconds = await (blocking ? repeatSync : repeat)(exercise, iterations);
  if (blocking) ops.barrierSync(comm);
  else await ops.barrier(comm);
  return milliseconds / 1000;
}

const driver = connect(socket);
let exercise = prepare('allReduce', 0);
for await (const line of createInterface({ input: driver })) {
  const [order, first, second] = line.split(' ');
  let answer = 0;
  if (order === 'prepare') {
    const count = Number(second) / Float32Array.BYTES_PER_ELEMENT;
    await reserve(count);
    exercise = prepare(first as Operator, count);
  } else if (order === 'run') answer = await run(exercise, Number(first));
  else answer = exercise.countWrong();
  driver.write(`${answer}\n`);
}
await comm.destroy();
