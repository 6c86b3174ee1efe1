// One rank of HCCL under test. It obeys the same orders as native/mpi-rank.c, in the same way.
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import * as ops from '@hccl/ops';
import { arrayOf } from './arrays.js';
import { MOST_SMALL_BYTES, type Operator, TURNS } from './cells.js';
import { differing, fillInput, periodsOf, wrongIn } from './pattern.js';

const [socket, calls, arrays, algo] = process.argv.slice(2);
const comm = await ops.init();
const { rank, size } = comm;
const periods = periodsOf(size);
const blocking = calls !== 'async';
const forced = algo ? { algo } : {};

/** A call on one pair of arrays. */
interface Turn {
  readonly data: Float32Array;
  readonly options: { readonly out: Float32Array } | { readonly root: number };
  readonly result: Float32Array;
  /** What this rank writes into `data` before the call, if anything. */
  readonly period: Float32Array | undefined;
}

type Operate = (comm: ops.Communicator, data: Float32Array, options: never) => unknown;

const FLOATS_PER_LINE = 16;
const pairOf = async (count: number): Promise<Float32Array[]> => [
  await arrayOf(comm, arrays, count),
  await arrayOf(comm, arrays, count),
];
const smallPairs: Float32Array[][] = [];
let largePair: Float32Array[] = [];

let operator: Operator;
let operate: Operate;
let turns: Turn[] = [];
let isSmall = true;
let lastTurns: Turn[] = [];
/** Keeps the reading of results from being optimised away. */
const sum = new Float64Array(1);

async function prepare(bytes: number): Promise<void> {
  const count = bytes / Float32Array.BYTES_PER_ELEMENT;
  const share = count / size;
  isSmall = bytes <= MOST_SMALL_BYTES;
  while (smallPairs.length < TURNS) smallPairs.push(await pairOf(MOST_SMALL_BYTES / 4));
  if (!isSmall && !(count <= largePair[0]?.length)) largePair = await pairOf(count);
  operate = calls === 'copy' ? copy : blocking ? ops[`${operator}Sync`] : ops[operator];
  turns = Array.from({ length: TURNS }, (_, turn): Turn => {
    const [inputs, outputs] = isSmall ? smallPairs[turn] : largePair;
    const data = inputs.subarray(0, operator === 'allGather' ? share : count);
    const out = outputs.subarray(0, operator === 'reduceScatter' ? share : count);
    if (operator !== 'broadcast')
      return { data, options: { out, ...forced }, result: out, period: periods[rank] };
    const root = turn % size;
    const period = root === rank ? periods[0] : undefined;
    return { data: out, options: { root, ...forced }, result: out, period };
  });
}

const copy: Operate = (_, data, { out }: { out: Float32Array }) => out.set(data);

function write({ data, period }: Turn): void {
  if (period) fillInput(data, period);
}

/** Anything more after the loop would make V8 drop its optimised code at every call. */
function read({ result }: Turn): number {
  let total = 0;
  for (let i = 0; i < result.length; i += FLOATS_PER_LINE) total += result[i];
  return total;
}

function smallCallsSync(iterations: number): number {
  const start = performance.now();
  for (let i = 0; i < iterations; i++) {
    const { data, options } = turns[i % TURNS];
    operate(comm, data, options as never);
  }
  return performance.now() - start;
}

async function smallCalls(iterations: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < iterations; i++) {
    const { data, options } = turns[i % TURNS];
    await operate(comm, data, options as never);
  }
  return performance.now() - start;
}

async function largeCalls(iterations: number): Promise<number> {
  let milliseconds = 0;
  for (let i = 0; i < iterations; i++) {
    const turn = turns[i % TURNS];
    write(turn);
    if (blocking) ops.barrierSync(comm);
    else await ops.barrier(comm);
    const start = performance.now();
    if (blocking) operate(comm, turn.data, turn.options as never);
    else await operate(comm, turn.data, turn.options as never);
    milliseconds += performance.now() - start;
    sum[0] = read(turn);
  }
  return milliseconds;
}

async function run(iterations: number): Promise<number> {
  const barrier: (comm: ops.Communicator) => unknown = blocking ? ops.barrierSync : ops.barrier;
  lastTurns = turns.slice(0, isSmall ? iterations : 1);
  for (const turn of lastTurns) {
    turn.result.fill(0);
    write(turn);
  }
  await barrier(comm);
  const milliseconds = await (!isSmall ? largeCalls : blocking ? smallCallsSync : smallCalls)(
    iterations,
  );
  await barrier(comm);
  return milliseconds / 1000;
}

const wrongOf = ({ result }: Turn): number =>
  calls === 'copy' ? differing(result, periods[rank]) : wrongIn(result, operator, rank, periods);

const driver = connect(socket);
for await (const line of createInterface({ input: driver })) {
  const [order, first, second] = line.split(' ');
  let answer = 0;
  if (order === 'prepare') {
    operator = first as Operator;
    await prepare(Number(second));
  } else if (order === 'run') answer = await run(Number(first));
  else answer = Math.max(...lastTurns.map(wrongOf));
  driver.write(`${answer}\n`);
}
await comm.destroy();
