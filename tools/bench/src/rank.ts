// One rank of HCCL under test. It obeys the same orders as native/mpi-rank.c, in the same way.
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import * as ops from '@hccl/ops';
import type { Operator } from './cells.js';

const [socket, calls, algo] = process.argv.slice(2);
const comm = await ops.init();
const { rank, size } = comm;
const forced = algo ? { algo } : {};

/** Sums of these are exact in float32, in any order. */
const value = (owner: number, index: number): number => (index % 4093) + 4096 * (owner + 1);
const sum = (index: number): number => size * (index % 4093) + 2048 * size * (size + 1);

interface Exercise {
  reset(): void;
  call(iteration: number): unknown;
  countWrong(): number;
}

let inputs = new Float32Array();
let outputs = new Float32Array();

function prepare(operator: Operator, bytes: number): Exercise {
  const count = bytes / Float32Array.BYTES_PER_ELEMENT;
  const share = count / size;
  if (count > inputs.length) [inputs, outputs] = [new Float32Array(count), new Float32Array(count)];
  const input = inputs.subarray(0, operator === 'allGather' ? share : count);
  const out = outputs.subarray(0, operator === 'reduceScatter' ? share : count);
  for (let i = 0; i < input.length; i++) input[i] = value(rank, i);

  const expected = {
    allReduce: sum,
    allGather: (i: number) => value(Math.floor(i / share), i % share),
    reduceScatter: (i: number) => sum(rank * share + i),
    allToAll: (i: number) => value(Math.floor(i / share), rank * share + (i % share)),
    broadcast: (i: number) => value(0, i),
  }[operator];
  const countWrong = (): number => {
    let wrong = 0;
    for (let i = 0; i < out.length; i++) if (out[i] !== expected(i)) wrong++;
    return wrong;
  };

  if (operator === 'broadcast') {
    const broadcast = calls === 'sync' ? ops.broadcastSync : ops.broadcast;
    const roots = Array.from({ length: size }, (_, root) => ({ root, ...forced }));
    return {
      reset: () => (rank === 0 ? out.set(input) : out.fill(0)),
      call: (iteration) => broadcast(comm, out, roots[iteration % size]),
      countWrong,
    };
  }
  const operate = calls === 'sync' ? ops[`${operator}Sync`] : ops[operator];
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
  const milliseconds = await (calls === 'sync' ? repeatSync : repeat)(exercise, iterations);
  ops.barrierSync(comm);
  return milliseconds / 1000;
}

const driver = connect(socket);
let exercise = prepare('allReduce', 0);
for await (const line of createInterface({ input: driver })) {
  const [order, first, second] = line.split(' ');
  let answer = 0;
  if (order === 'prepare') exercise = prepare(first as Operator, Number(second));
  else if (order === 'run') answer = await run(exercise, Number(first));
  else answer = exercise.countWrong();
  driver.write(`${answer}\n`);
}
await comm.destroy();
