// fp16 and bf16 accumulate in fp32 and round once, by whichever way a reduction is reached.
import {
  allReduce,
  ccuUsage,
  type Communicator,
  explain,
  initAll,
  type InitOptions,
  partition,
  recordGraph,
  reduce,
  reduceScatterV,
} from '@hccl/ops';
import * as c from '@hccl/ops/custom';
import { algorithmsFor, type Call, operatorInfo, plan, resultOf } from '@hccl/ops/plan';
import * as hcomm from '@hcomm/coll-comm-mgr';
import { mixesTypes, type Program } from '@hcomm/plugin-api';
import { repeatOf } from '@hcomm/plugin-api/internal';
import { verify } from '@hcomm/virtual';
import { describe, expect, onTestFinished, test } from 'vitest';
import { SETTINGS } from '../../../../apps/cli/src/verify/sweep.js';
import { hardHalves, type Op, reduceInOrder, typeNamed } from './oracle.js';

const SIZE = 5;
const PERIOD = 331;
/** With `bufferSize: 1`, several windows of every algorithm. */
const LONG = 200_003;

type Half = 'fp16' | 'bf16';
const KINDS = (['fp16', 'bf16'] as const).flatMap((dtype) =>
  (['sum', 'prod', 'avg'] as const).map((op) => ({ dtype, op })),
);

function repeated(period: Uint8Array, count: number): Uint16Array {
  const bits = new Uint16Array(period.buffer);
  return new Uint16Array(count).map((_, i) => bits[i % PERIOD]);
}

function caseOf({ dtype, op }: { dtype: Half; op: Op }, count: number) {
  const type = typeNamed(dtype);
  const inputs = hardHalves(type, op, SIZE, PERIOD);
  const upTo = (ranks: number) => repeated(reduceInOrder(type, op, inputs.slice(0, ranks)), count);
  return { input: (rank: number) => repeated(inputs[rank], count), upTo, all: upTo(SIZE) };
}

function expectBits(actual: Uint16Array | undefined, expected: Uint16Array, what?: string): void {
  expect(actual?.length, what).toBe(expected.length);
  expect(
    expected.findIndex((bits, i) => bits !== actual![i]),
    what,
  ).toBe(-1);
}

async function onRanks(options: InitOptions, work: (comm: Communicator) => Promise<void>) {
  const comms = await initAll(SIZE, { bufferSize: 1, ...options });
  onTestFinished(async () => void (await Promise.all(comms.map((comm) => comm.destroy()))));
  await Promise.all(comms.map(work));
}

const converts = ({ steps, dtype }: Program) => steps.flat().some((t) => mixesTypes(t, dtype));

/** A plugin of ABI 1 that lacks `convertibleTypes`, and could not run a conversion. */
const unconverting = {
  abiVersion: 1,
  createRootInfo: hcomm.createRootInfo,
  async createCommunicator(config: hcomm.CommunicatorConfig) {
    const handle = await hcomm.createCommunicator(config);
    const { launcher } = handle;
    const [load, loadSequence] = [
      launcher.load.bind(launcher),
      launcher.loadSequence.bind(launcher),
    ];
    launcher.load = (program) => (expect(converts(program)).toBe(false), load(program));
    launcher.loadSequence = (stages) => {
      expect(stages.some(({ program }) => converts(program))).toBe(false);
      return loadSequence(stages);
    };
    return handle;
  },
};

const passAlong = (schedule: c.ScheduleBuilder, job: c.AlgorithmArgs, vector: c.Block): void => {
  const node = c.treeNode(c.chain, c.allRanks(job), 0);
  c.reduceTree(schedule, node, vector, job.divisor);
  c.broadcastTree(schedule, node, vector);
};
c.registerAlgorithm('allReduce', {
  name: 'Chain',
  run: (schedule, job, [vector]) => passAlong(schedule, job, vector),
});
c.registerAlgorithm('allReduce', {
  name: 'DividesLater',
  foldsOnce: () => true,
  scratch: () => 1,
  run(schedule, job, [vector]) {
    c.allReduceMeshOneShot(schedule, c.allRanks(job), vector);
    if (job.divisor > 1) schedule.step(c.fold(vector, [vector], job.divisor));
  },
});

describe.each<[string, InitOptions]>([
  ['the addon', {}],
  ['the CCU', { engine: 'CCU' }],
  ['CPU_TS', { engine: 'CPU_TS' }],
  ['a plugin that cannot convert', { plugin: unconverting }],
])('on %s', (_, options) => {
  test('forced and registered algorithms round once', () => {
    const cases = KINDS.map((kind, i) => ({ kind, ...caseOf(kind, i % 5 === 0 ? LONG : 1001) }));
    return onRanks(options, async (comm) => {
      for (const { kind, input, all } of cases) {
        for (const algo of ['Ring', 'RHD', 'Chain', 'DividesLater']) {
          const out = algo === 'RHD' ? new Uint16Array(all.length) : undefined;
          expectBits(await allReduce(comm, input(comm.rank), { ...kind, algo, out }), all, algo);
        }
        const total = await reduce(comm, input(comm.rank), { ...kind, algo: 'Ring', root: 3 });
        if (comm.rank === 3) expectBits(total, all);
        const { counts, displs } = partition(all.length, SIZE);
        expectBits(
          await reduceScatterV(comm, input(comm.rank), { ...kind, counts, algo: 'NHR' }),
          all.subarray(displs[comm.rank]).subarray(0, counts[comm.rank]),
        );
      }
      if (options.engine === 'CCU') expect(ccuUsage(comm).straightLineLaunches).toBeGreaterThan(0);
    });
  });

  test('lists and graphs round once', () =>
    onRanks({ ...options, algo: 'NB' }, async (comm) => {
      const kind = { dtype: 'fp16', op: 'avg' } as const;
      const { input, all } = caseOf(kind, 3000);
      const [listed, recorded] = [input(comm.rank), input(comm.rank)];
      const cut = (whole: Uint16Array) => [whole.subarray(0, 7), whole.subarray(7)];
      await allReduce(comm, cut(listed), kind);
      expectBits(listed, all);
      const graph = await recordGraph(comm, (recorder) => allReduce(recorder, cut(recorded), kind));
      await graph.replay();
      expectBits(recorded, all);
    }));
});

test('explain says why a plugin that cannot convert gets another algorithm', () =>
  onRanks({ plugin: unconverting }, (comm) => {
    const call = { operator: 'allReduce', count: 10, dtype: 'bf16', algo: 'Ring' } as const;
    expect(explain(comm, call)).toMatchObject({
      algorithm: 'MeshOneShot',
      why: 'the plugin cannot convert bf16, so Ring would round more than once',
    });
    expect(explain(comm, { ...call, op: 'max' }).algorithm).toBe('Ring');
    return Promise.resolve();
  }));

describe('a custom operator', () => {
  const { scan } = c.defineOperator({
    name: 'scan',
    reduces: true,
    result: ({ rank, output }) => ({ outputs: [c.reductionOf(output, rank + 1)] }),
    run(schedule, { rank, size, input, output }) {
      schedule.step(
        rank === 0 ? c.localCopy(output, input) : c.recvReduce(rank - 1, output, input),
      );
      if (rank < size - 1) schedule.step(c.send(rank + 1, output));
    },
  });

  const total = {
    reduces: ['sum', 'prod', 'avg'],
    result: ({ size, output, op }: c.OperatorCall) => ({
      outputs: [c.reductionOf(output, size, 0, op)],
    }),
  } as const;
  const divisorOf = ({ op, size }: c.OperatorCall) => (op === 'avg' ? size : 1);

  const { byTemplates } = c.defineOperator({
    name: 'byTemplates',
    ...total,
    run(schedule, call) {
      const job = { ...call, divisor: divisorOf(call) } as unknown as c.AlgorithmArgs;
      const region = { count: call.count, from: call.input, to: call.output };
      c.withPieces(schedule, [region], 3, ([vector]) => passAlong(schedule, job, vector));
    },
  });

  // It reduces in two parts what it sends as one, so it cannot be cut into windows.
  const { inParts } = c.defineOperator({
    name: 'inParts',
    ...total,
    run(schedule, call) {
      const { rank, size, input, output } = call;
      const [next, last] = [(rank + 1) % size, rank === size - 1];
      schedule.step(rank === 0 ? c.localCopy(output, input) : c.recv(rank - 1, output));
      for (const [i, part] of c.parts(output, rank === 0 ? 1 : 2).entries()) {
        if (rank > 0)
          schedule.step(c.fold(part, [part, c.parts(input, 2)[i]], last ? divisorOf(call) : 1));
      }
      if (!last) schedule.step(c.send(next, output)).step(c.recv(size - 1, output));
      else for (let peer = 0; peer < rank; peer++) schedule.step(c.send(peer, output));
    },
  });

  test('rounds once, in windows where its shadows would not fit', () => {
    const cases = KINDS.map((kind, i) => ({ kind, ...caseOf(kind, i % 3 === 0 ? LONG : 1001) }));
    return onRanks({}, async (comm) => {
      for (const { kind, input, all, upTo } of cases) {
        const data = input(comm.rank);
        expectBits(await byTemplates(comm, data, kind), all);
        if (all.length < LONG) expectBits(await inParts(comm, data, kind), all);
        if (kind.op !== 'avg') expectBits(await scan(comm, data, kind), upTo(comm.rank + 1));
      }
    });
  });

  const graph = hcomm.syntheticRankGraph([SIZE]);
  const ranksOf = (operator: object, count: number) => {
    const { planner } = operatorInfo(operator)!;
    const call = { dtype: 'bf16', count, settings: SETTINGS } as const;
    return [...Array(SIZE).keys()].map((rank) => ({
      ...planner.plan(call, graph, rank),
      result: planner.resultOf(call, graph, rank),
    }));
  };

  test('keeps to its scratch at any size, or says how it could', () => {
    for (const operator of [scan, byTemplates]) verify(ranksOf(operator, 2 ** 24), SETTINGS);
    verify(ranksOf(inParts, 1001), SETTINGS);
    expect(() => ranksOf(inParts, 2 ** 24)).toThrow(/Raise HCCL_BUFFSIZE, or give it a window/);
  });

  test('is held to a claim that it folds once', () => {
    const { definition } = operatorInfo(scan)!.planner;
    const ranks = ranksOf(c.defineOperator({ ...definition, foldsOnce: true }).scan, 8);
    expect(ranks.some(({ threads }) => converts(threads[0]))).toBe(false);
    expect(() => verify(ranks)).toThrow('is rounded to bf16 more than once');
  });
});

describe('a plan', () => {
  const graph = hcomm.syntheticRankGraph([3, 3]);
  const call: Call = { operator: 'allReduce', dtype: 'bf16', count: 6 * 1024, settings: SETTINGS };
  const bytesOf = (changes: Partial<Call>, on = graph): number => {
    const whole = { ...call, ...changes };
    const ranks = [...Array(on.size).keys()].map((rank) => ({
      threads: [plan(whole, on, rank).program],
      result: resultOf(whole, on.size, rank),
    }));
    return verify(ranks, SETTINGS).bytes;
  };

  test('sends fp32 only where a partial result may travel', () => {
    const cost = (changes: Partial<Call>, on = graph) =>
      bytesOf(changes, on) / bytesOf({ ...changes, dtype: 'int16', op: 'sum' }, on);
    expect(cost({ algo: 'Mesh', op: 'avg' })).toBe(1);
    expect(cost({ algo: 'Ring', op: 'min' })).toBe(1);
    expect(cost({ algo: 'Ring' }, hcomm.syntheticRankGraph([1, 1]))).toBe(1);
    expect(cost({ algo: 'Ring' })).toBe(1.5);
    expect(cost({ algo: 'Hierarchical' })).toBe(1.1);
    expect(cost({ count: 2 ** 21 }, hcomm.syntheticRankGraph([1, 1, 1, 1]))).toBe(1);
  });

  test.each(['allReduce', 'reduce', 'reduceScatter'] as const)(
    'of %s does not grow',
    (operator) => {
      for (const algo of algorithmsFor({ ...call, operator }, graph)) {
        for (let rank = 0; rank < graph.size; rank++) {
          const [large, huge] = [2 ** 26, 2 ** 36].map((count) => {
            const { program } = plan({ ...call, operator, algo, count }, graph, rank);
            return [
              program.steps.flat().length,
              2 * repeatOf(program).depth * program.scratchCount,
            ];
          });
          expect(huge, algo).toEqual(large);
          expect(huge[1], algo).toBeLessThanOrEqual(SETTINGS.scratchBytes);
        }
      }
    },
  );
});
