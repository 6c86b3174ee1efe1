// One rank of the property test. Arguments: seed, number of cases, most bytes per array, and
// whether to draw each call's engine.
import assert from 'node:assert/strict';
import { isMainThread } from 'node:worker_threads';
import * as hccl from '@hccl/ops';
import { algorithmsFor } from '@hccl/ops/plan';
import { type Case, drawCase, lengthOf, type Span } from './cases.js';
import { randomFrom } from './oracle.js';

const UNTOUCHED = 0xa5;
const GUARD_BYTES = 16;
const ENGINES = [undefined, 'AIV', 'AICPU_TS', 'CCU', 'CCU'] as const;

const [seed, total, mostBytes, mixesEngines] = process.argv.slice(2).map(Number);
const comm = await hccl.init();
const native = comm.engine !== 'CPU_TS';
const canBlock = native || (!isMainThread && comm.localSize === comm.size);
const shared = isMainThread ? undefined : await comm.alloc(Uint8Array, 2 * mostBytes);
const random = randomFrom(seed);
// Each rank draws other engines.
const ownRandom = randomFrom(seed + 1000 * (comm.rank + 1));
const seen = new Set<string>();

for (let index = 0; index < total; index++) {
  const drawn = drawCase(random, comm.size, comm.rank, mostBytes);
  const algo = drawAlgorithm(drawn);
  const engine =
    mixesEngines && native ? ENGINES[Math.floor(ownRandom() * ENGINES.length)] : undefined;
  try {
    await run(drawn, algo, engine);
  } catch (cause) {
    const shown = JSON.stringify({ ...drawn, type: drawn.type.name, algo, engine });
    throw new Error(`Seed ${seed}, case ${index}, rank ${comm.rank}: ${shown}`, { cause });
  }
  seen
    .add(drawn.operator)
    .add(drawn.type.name)
    .add(algo ?? 'automatic')
    .add(`${drawn.operator} on ${engine ?? comm.engine}`);
}
if (native) {
  const { kernelLaunches, straightLineLaunches, fallbacks } = hccl.ccuUsage(comm);
  for (const [what, launches] of Object.entries({
    kernelLaunches,
    straightLineLaunches,
    fallbacks,
  })) {
    if (launches > 0) seen.add(what);
  }
}
await comm.destroy();
console.log(JSON.stringify([...seen]));

function drawAlgorithm({ operator }: Case): string | undefined {
  const layout = { counts: Array(comm.size).fill(0), displs: Array(comm.size).fill(0) };
  const send = /^(reduceScatterV|scatterV|allToAllV)/.test(operator) ? layout : undefined;
  const recv = /^(allGatherV|gatherV|allToAllV)/.test(operator) ? layout : undefined;
  const call = { operator, dtype: 'fp32', count: 0, send, recv } as const;
  const names = algorithmsFor(call, comm.rankGraph);
  return names[Math.floor(random() * (names.length + 1))];
}

async function run(drawn: Case, algo: string | undefined, engine?: hccl.Engine): Promise<void> {
  const { operator, type, data, out, overlap, offset, contentOf } = drawn;
  const call = hccl[drawn.sync && canBlock ? (`${operator}Sync` as const) : operator] as (
    ...args: unknown[]
  ) => unknown;
  if (operator === 'barrier') return void (await call(comm, { algo, engine }));

  // Both arrays lie in one buffer, all of which is compared afterwards.
  const bytesOf = (spans: readonly Span[] = []) => lengthOf(spans) * type.bytes;
  const start = offset * type.bytes;
  const dataAt = start + (overlap?.data ?? 0) * type.bytes;
  const outAt = overlap ? start + overlap.out * type.bytes : start + bytesOf(data) + GUARD_BYTES;
  const size = start + bytesOf(data) + bytesOf(out) + 2 * GUARD_BYTES;
  const shares = shared && size <= shared.length && ownRandom() < 0.7;
  const memory = shares ? shared.subarray(0, size) : new Uint8Array(size);
  const put = (target: Uint8Array, at: number, spans: readonly Span[] = []) => {
    for (const span of spans) target.set(contentOf(span), at + span.at * type.bytes);
    return target;
  };
  put(memory.fill(UNTOUCHED), dataAt, data);
  const expected = put(memory.slice(), outAt, drawn.allocates ? [] : out);

  const view = (at: number, spans: readonly Span[]) =>
    type.view(memory.subarray(at, at + bytesOf(spans)));
  const implicit = drawn.allocates || (overlap && /^(allReduce|reduce|broadcast)$/.test(operator));
  const options = {
    ...drawn.options,
    dtype: type.name,
    algo,
    engine,
    ...(out && !implicit && { out: view(outAt, out) }),
  };
  const result = (await call(comm, data ? view(dataAt, data) : null, options)) as ArrayBufferView;

  assertSameBytes(memory, expected, 'memory');
  if (!out) return assert.equal(result, undefined);
  assert.equal(result.constructor, view(outAt, out).constructor);
  assertSameBytes(
    new Uint8Array(result.buffer, result.byteOffset, result.byteLength),
    drawn.allocates
      ? put(new Uint8Array(bytesOf(out)), 0, out)
      : expected.subarray(outAt, outAt + bytesOf(out)),
    'result',
  );
}

function assertSameBytes(actual: Uint8Array, expected: Uint8Array, what: string): void {
  assert.equal(actual.length, expected.length, `length of the ${what}`);
  if (Buffer.compare(actual, expected) === 0) return;
  const at = actual.findIndex((byte, index) => byte !== expected[index]);
  assert.fail(`Byte ${at} of the ${what} is ${actual[at]}; expected ${expected[at]}.`);
}
