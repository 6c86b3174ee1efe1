import * as hccl from '@hccl/ops';
import { allReduce, allReduceSync, type Communicator, recordGraph } from '@hccl/ops';
import { describe, expect, test } from 'vitest';
import { type Each, errorOf, ranksOf } from './support.js';

const floats = (length = 4): Float32Array => new Float32Array(length);
const oneSum = (comm: Communicator): Float32Array => allReduceSync(comm, floats());

async function expectUsable(each: Each): Promise<void> {
  const sums = await each((comm) => allReduce(comm, Int32Array.of(1)));
  expect(sums.map(([sum]) => sum)).toEqual(sums.map(() => sums.length));
}

describe('ranks that differ', () => {
  const cases: [(comm: Communicator) => unknown, RegExp][] = [
    [
      (comm) => allReduce(comm, floats(5)),
      /\(allReduce as collective 2 of a graph\): count is 4 on ranks 0 and 1 but 5 on rank 2/,
    ],
    [(comm) => hccl.barrier(comm), /allReduce as collective 2 .* but barrier as collective 2/],
    [() => {}, /but nothing as collective 2 of a graph on rank 2/],
  ];
  test.each(cases)('get the first collective that differs (%#)', async (odd, message) => {
    const each = await ranksOf(3);
    const errors = await each((comm, rank) =>
      errorOf(
        recordGraph(comm, (recorder) => [oneSum(recorder), (rank === 2 ? odd : oneSum)(recorder)]),
      ),
    );
    for (const error of errors) {
      expect(error.message).toMatch(message);
      expect(error).toMatchObject({ code: 'HCCL_E_PARA', fatal: true, ranks: [2] });
    }
  });

  test('cannot replay different graphs, even if these look alike', async () => {
    const each = await ranksOf(2);
    const errors = await each(async (comm, rank) => {
      const graphs = [await recordGraph(comm, oneSum), await recordGraph(comm, oneSum)];
      return errorOf(graphs[rank].replay());
    });
    for (const { message } of errors) {
      expect(message).toMatch(/\(replay\): graph is that of call 1 on rank 0.* but that of call 2/);
    }
  });

  test('learn which of them could not record', async () => {
    const each = await ranksOf(2);
    const [other, own] = await each((comm, rank) =>
      errorOf(
        recordGraph(comm, (recorder) =>
          rank === 0 ? oneSum(recorder) : (JSON.parse('{') as unknown),
        ),
      ),
    );
    expect(own).toBeInstanceOf(SyntaxError);
    expect(other.message).toMatch(/Rank 1.* refused call 1/);
  });
});

describe('a refusal on all ranks says why, and leaves the communicator usable', () => {
  const resizable = new Float32Array(new ArrayBuffer(8, { maxByteLength: 16 }));
  const shared = floats();
  const cases: [RegExp, (recorder: Communicator, real: Communicator) => unknown][] = [
    [/allGatherV cannot be .*Give it all its counts/, (comm) => hccl.allGatherV(comm, floats())],
    [/allToAllV cannot be/, (comm) => hccl.allToAllV(comm, floats(), { sendCounts: [2, 2] })],
    [/broadcastObject cannot be .*outside the graph/, (comm) => hccl.broadcastObject(comm, {})],
    [/comm.dup\(\) cannot be/, (comm) => comm.dup()],
    [/resizable/, (comm) => allReduce(comm, resizable)],
    [/timeoutMs is an option of replay/, (comm) => allReduce(comm, floats(), { timeoutMs: 5 })],
    [/root is 9/, (comm) => void hccl.broadcast(comm, floats(), { root: 9 }).catch(() => {})],
    [/a collective ran during/, (_, real) => allReduce(real, floats())],
    [
      /a collective ran during/,
      (comm, real) => Promise.all([hccl.barrier(comm), hccl.barrier(real)]),
    ],
    [
      /transfer 1 from rank 0 to rank 1 of the graph, 4 fp32 is sent but nothing is received/,
      (comm) => comm.rank === 0 && hccl.send(comm, floats(), { to: 1 }),
    ],
    [
      /4 fp32 is sent but 4 int32 is received/,
      (comm) =>
        comm.rank === 0
          ? hccl.send(comm, floats(), { to: 1 })
          : hccl.recv(comm, new Int32Array(4), { from: 0 }),
    ],
    [
      /before the first collective, 4 fp32 is sent but nothing/,
      (comm) => {
        if (comm.rank === 0) hccl.sendSync(comm, floats(), { to: 1 });
        oneSum(comm);
        if (comm.rank === 1) hccl.recvSync(comm, floats(), { from: 0 });
      },
    ],
    [
      /transfers of ranks 0, 1 of the graph would wait for ever/,
      (comm) => {
        hccl.recvSync(comm, shared, { from: 1 - comm.rank });
        hccl.sendSync(comm, shared, { to: 1 - comm.rank });
      },
    ],
  ];

  test('when recording', async () => {
    const each = await ranksOf(2);
    for (const [message, record] of cases) {
      const errors = await each((comm) => errorOf(recordGraph(comm, (each) => record(each, comm))));
      for (const error of errors) {
        expect(error).toBeInstanceOf(hccl.HcclError);
        expect(error.message).toMatch(message);
      }
      await expectUsable(each);
    }
  });

  test('when a graph is misused', async () => {
    const each = await ranksOf(2);
    await each(async (comm) => {
      const data = floats();
      let kept!: Communicator;
      const graph = await recordGraph(comm, (recorder) => allReduce((kept = recorder), data));
      expect([kept.rank, kept.rankGraph]).toEqual([comm.rank, comm.rankGraph]);
      await expect(allReduce(kept, data)).rejects.toThrow(/its graph is complete/);
      await expect(recordGraph(comm, 5 as never)).rejects.toThrow(/expected a function/);
      await expect(recordGraph(comm, oneSum, { fuse: 1 as never })).rejects.toThrow(/fuse is 1/);
      await expect(graph.replay({ algo: 'ring' } as never)).rejects.toThrow(/has no algorithm/);
      expect(() => graph.replaySync()).toThrow(/Sync call would wait for ever/);
      structuredClone(data.buffer, { transfer: [data.buffer as ArrayBuffer] });
      await expect(graph.replay()).rejects.toThrow(/array of this graph is detached/);
      graph[Symbol.dispose]();
      graph.release();
      await expect(graph.replay()).rejects.toThrow(/was released/);
    });
    await expectUsable(each);
  });
});

test('graphs do not nest, and recordGraphSync takes no async function', async () => {
  const each = await ranksOf(1);
  await each(async (comm) => {
    const nested = recordGraph(comm, (recorder) => recordGraph(recorder, oneSum));
    await expect(nested).rejects.toThrow(/recordGraph cannot be recorded/);
    const record = async (recorder: Communicator) =>
      allReduce(recorder, await allReduce(recorder, floats()));
    expect(() => hccl.recordGraphSync(comm, record)).toThrow(/returned a promise/);
  });
  await expectUsable(each);
});

test('a replay times out, and then gives that failure', async () => {
  const each = await ranksOf(2);
  const [graph] = await each((comm) => recordGraph(comm, oneSum));
  const error = await errorOf(graph.replay({ timeoutMs: 50 }));
  expect(error).toMatchObject({ code: 'HCCL_E_TIMEOUT', ranks: [1] });
  expect((await errorOf(graph.replay())).message).toContain(error.message);
  graph.release();
});

test('a destroyed communicator neither replays nor records', async () => {
  const each = await ranksOf(2);
  const graphs = await each((comm) => recordGraph(comm, oneSum));
  await each((comm) => comm.destroy());
  await each(async (comm, rank) => {
    await expect(graphs[rank].replay()).rejects.toThrow(/destroyed/);
    await expect(recordGraph(comm, oneSum)).rejects.toThrow(/destroyed/);
    graphs[rank].release();
  });
});
