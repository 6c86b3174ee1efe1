import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installMpi, localHost, run, runJob } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { fixture, node, temporaryFolder } from './support.js';

/** The types and reductions that both libraries have. */
const TYPES = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  fp32: Float32Array,
  fp64: Float64Array,
};
const REDUCTIONS = ['sum', 'prod', 'min', 'max'];

const range = (length: number) => Array.from({ length }, (_, index) => index);
const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);
const offsets = (counts: number[], gap: number) =>
  counts.map((_, index) => total(counts.slice(0, index)) + gap * index);

/** What each operator takes and gives on a rank, for blocks of about `count` elements. */
function shapes(size: number, rank: number, root: number, count: number) {
  // Uneven, and empty for some pairs.
  const between = (from: number, to: number) => ((from + 2 * to + 1) % 3) * (count + from + to);
  const matrix = range(size).flatMap((from) => range(size).map((to) => between(from, to)));
  const shares = matrix.slice(0, size);
  const zeros = shares.map(() => 0);
  const plain = (inLength: number, outLength: number) => {
    const lists = { sendCounts: zeros, sendDispls: zeros, recvCounts: zeros, recvDispls: zeros };
    return { inLength, outLength, ...lists };
  };
  const gathered = {
    ...plain(shares[rank], total(shares) + 2 * size),
    recvCounts: shares,
    recvDispls: offsets(shares, 2),
  };
  const exchanged = (gap: number) => {
    const sendCounts = range(size).map((to) => between(rank, to));
    const recvCounts = range(size).map((from) => between(from, rank));
    return {
      ...plain(total(sendCounts) + gap * size, total(recvCounts) + gap * size),
      ...{ sendCounts, sendDispls: offsets(sendCounts, gap) },
      ...{ recvCounts, recvDispls: offsets(recvCounts, gap) },
    };
  };
  const onRoot = (length: number) => (rank === root ? length : 0);
  return {
    allReduce: plain(count, count),
    reduce: plain(count, onRoot(count)),
    broadcast: plain(count, count),
    allGather: plain(count, count * size),
    allGatherV: gathered,
    reduceScatter: plain(count * size, count),
    reduceScatterV: { ...plain(total(shares), shares[rank]), sendCounts: shares },
    scatter: plain(onRoot(count * size), count),
    gather: plain(count, onRoot(count * size)),
    gatherV: { ...gathered, outLength: onRoot(gathered.outLength) },
    allToAll: plain(count * size, count * size),
    allToAllV: exchanged(3),
    allToAllVC: { ...exchanged(0), matrix },
    batchSendRecv: exchanged(1),
    sendRecv: plain(count, count),
  };
}

function callsOf(size: number, rank: number) {
  return Object.entries(TYPES).flatMap(([dtype, array], turn) => {
    const root = turn % size;
    const counts = dtype === 'fp32' || dtype === 'int8' ? [0, 1, 1003, 100_003] : [1, 1003];
    return counts.flatMap((count) =>
      Object.entries(shapes(size, rank, root, count)).flatMap(([name, shape]) =>
        (/reduce/i.test(name) ? REDUCTIONS : ['sum']).map((op) => {
          return { name, dtype, op, root, count, array: array.name, ...shape };
        }),
      ),
    );
  });
}

type Call = ReturnType<typeof callsOf>[number];

/** Integers take any bits. Floats are few eighths, so that no order of reducing rounds them. */
function inputOf({ dtype, inLength }: Call, seed: string) {
  const outputLength = inLength * TYPES[dtype].BYTES_PER_ELEMENT;
  const bytes = createHash('shake128', { outputLength }).update(seed).digest();
  if (!dtype.startsWith('fp')) return bytes;
  const floats = new TYPES[dtype](inLength).map((_, index) => ((bytes[index] % 31) - 15) / 8);
  return new Uint8Array(floats.buffer);
}

function lineOf(call: Call) {
  const { name, dtype, op, root, inLength, outLength } = call;
  const lists = [call.sendCounts, call.sendDispls, call.recvCounts, call.recvDispls];
  return [name, dtype, op, root, inLength, outLength, ...lists.flat()].join(' ');
}

test.each([
  { size: 2, hosts: 1, native: '1' },
  { size: 3, hosts: 3, native: '0' },
  { size: 4, hosts: 1, native: '1' },
  { size: 5, hosts: 2, native: '1' },
])(
  "every operator gives Open MPI's bytes: $size ranks, $hosts hosts, HCCL_NATIVE=$native",
  async ({ size, hosts, native }) => {
    const folder = temporaryFolder();
    const file = (rank: number, extension: string) => join(folder, `${rank}.${extension}`);
    const callsByRank = range(size).map((rank) => callsOf(size, rank));
    for (const [rank, calls] of callsByRank.entries()) {
      const inputs = calls.map((call, index) => inputOf(call, `${rank}:${index}`));
      writeFileSync(file(rank, 'in'), Buffer.concat(inputs));
      writeFileSync(file(rank, 'json'), JSON.stringify(calls));
      writeFileSync(file(rank, 'calls'), calls.map(lineOf).join('\n'));
    }

    const mpi = await installMpi('openmpi');
    await run([...mpi.launcher, '-n', `${size}`, await mpi.compile(fixture('replay.c')), folder], {
      env: {
        OMPI_MCA_pml: 'ob1',
        OMPI_MCA_btl: 'self,sm',
        OMPI_MCA_mpi_yield_when_idle: '1',
        // Its AVX sums of 8- and 16-bit integers differ on overflow from its plain ones, which wrap.
        OMPI_MCA_op: '^avx',
      },
    });
    await runJob({
      hosts: [localHost],
      ranksPerHost: size,
      command: node('replay.js', folder),
      env: (rank) => ({ HCCL_HOST_ID: `host${rank % hosts}`, HCCL_NATIVE: native }),
    });

    for (const [rank, calls] of callsByRank.entries()) {
      const [theirs, ours] = ['mpi', 'hccl'].map((library) => readFileSync(file(rank, library)));
      let end = 0;
      const differing = calls.filter(({ dtype, outLength }) => {
        const start = end;
        end += outLength * TYPES[dtype].BYTES_PER_ELEMENT;
        return !ours.subarray(start, end).equals(theirs.subarray(start, end));
      });
      expect([ours.length, theirs.length]).toEqual([end, end]);
      expect(
        differing.map(({ name, dtype, op, count }) => `${name} ${dtype} ${op} ${count}`),
      ).toEqual([]);
    }
  },
);
