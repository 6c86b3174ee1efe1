import { countOf, formatProgram, type Program, type RankGraph } from '@hcomm/plugin-api';
import { describe, expect, it } from 'vitest';
import { partition } from '../src/index.js';
import { isVForm, layoutsOf } from '../src/op-common/call.js';
import {
  algorithmsOf,
  type Call,
  type Collective,
  plan,
  type SharedSettings,
} from '../src/plan.js';
import { graphOf, SETTINGS } from './support.js';

const MiB = 2 ** 20;
const oneHost = graphOf([4]);
const twoHosts = graphOf([4, 4]);
const unevenHosts = graphOf([4, 2]);
const grid = graphOf([6], 3);
const ringHost = graphOf([5], 'ring');

type Changes = Partial<Omit<Call, 'settings'>> & { settings?: Partial<SharedSettings> };

function call({ settings, ...rest }: Changes = {}): Call {
  const base = { operator: 'allReduce', dtype: 'fp32', count: 100_000 } as const;
  return { ...base, ...rest, settings: { ...SETTINGS, ...settings } };
}

const chosen = (graph: RankGraph, changes?: Changes) => plan(call(changes), graph, 0).algorithm;
function withSetting(graph: RankGraph, algo: string, operator: Collective = 'allReduce') {
  const amount = isVForm(operator)
    ? { count: 0, ...layoutsOf(operator, partition(800, graph.size)) }
    : {};
  return plan(call({ operator, ...amount, settings: { algo } }), graph, 0);
}

function programsOf(graph: RankGraph, changes: Changes): Program[] {
  return Array.from({ length: graph.size }, (_, rank) => plan(call(changes), graph, rank).program);
}

describe('partition', () => {
  it('puts the larger blocks first, also past 2^32', () => {
    expect(partition(10, 4)).toEqual({ counts: [3, 3, 2, 2], displs: [0, 3, 6, 8] });
    expect(partition(1, 3)).toEqual({ counts: [1, 0, 0], displs: [0, 1, 1] });
    expect(partition(2 ** 33 + 1, 2).displs).toEqual([0, 2 ** 32 + 1]);
  });

  it.each([
    [-1, 2],
    [1.5, 2],
    [4, 0],
    [4, NaN],
  ])('refuses %d into %d', (length, size) => {
    expect(() => partition(length, size)).toThrow(/^partition: .*expected a whole number/);
  });
});

describe('the selector', () => {
  it.each<[string, RankGraph, Changes]>([
    ['MeshOneShot', oneHost, { count: 2 }],
    ['Mesh', oneHost, { count: MiB }],
    ['Mesh', oneHost, { count: 4096 }],
    ['MeshOneShot', oneHost, { count: 4096, settings: { oversubscribed: true } }],
    ['Mesh', oneHost, { operator: 'reduce', count: 16_384 }],
    ['Star', oneHost, { operator: 'reduce', count: 16_384, settings: { oversubscribed: true } }],
    ['Mesh', grid, { count: 2 }],
    ['Ring', ringHost, {}],
    ['Leaders', twoHosts, { count: 2 }],
    ['Hierarchical', twoHosts, {}],
    ['Pipeline', twoHosts, { count: 16 * MiB }],
    ['AHC', unevenHosts, {}],
    ['NHR', graphOf(Array(32).fill(1)), {}],
    ['Mesh', twoHosts, { settings: { strict: true } }],
    ['Pairwise', grid, { settings: { strict: true } }],
    ['Hierarchical', twoHosts, { dtype: 'int32', settings: { strict: true } }],
  ])('picks %s, case %#', (algorithm, graph, changes) => {
    expect(chosen(graph, changes)).toBe(algorithm);
  });

  it('takes names in any case, and the names of HCCL', () => {
    const names = ['ring', 'double-ring', 'H-D_R', 'fullmesh', 'nhr'];
    const picked = names.map((algo) => chosen(oneHost, { algo }));
    expect(picked).toEqual(['Ring', 'DoubleRing', 'RHD', 'Mesh', 'NHR']);
  });

  it('lists the known names for an unknown one', () => {
    expect(() => chosen(oneHost, { algo: 'rng' })).toThrow(algorithmsOf('allReduce').join(', '));
    expect(() => chosen(oneHost, { operator: 'allToAll', algo: 'Ring' })).toThrow('Mesh, Pairwise');
  });

  it.each<[RankGraph, Changes, string]>([
    [oneHost, { algo: 'Hierarchical' }, 'needs two levels'],
    [unevenHosts, { algo: 'Pipeline' }, 'equal numbers of ranks'],
    [ringHost, { algo: 'Mesh' }, 'needs links'],
    [oneHost, { algo: 'Ring', settings: { strict: true } }, 'HCCL_DETERMINISTIC=strict'],
    [oneHost, { settings: { strict: true, algo: 'ring' } }, 'Leave out HCCL_ALGO'],
    [oneHost, { algo: 'MeshOneShot', settings: { scratchBytes: 3 } }, 'Raise HCCL_BUFFSIZE'],
    [oneHost, { operator: 'reduce', root: 4 }, 'root must be from 0 to 3'],
    [oneHost, { operator: 'allGatherV' }, 'need a layout'],
  ])('says why a call cannot be planned, case %#', (graph, changes, reason) => {
    const message = expect.stringContaining(reason);
    expect(() => chosen(graph, changes)).toThrow(
      expect.objectContaining({ code: 'HCCL_E_PARA', message }),
    );
  });
});

describe('HCCL_ALGO', () => {
  const perOperator = 'allreduce=level0:NA;level1:ring/alltoall=level0:NA;level1:pairwise';

  it.each<[RankGraph, string, Collective, string]>([
    [oneHost, 'ring', 'allGather', 'Ring'],
    [oneHost, 'ring', 'allToAll', 'Mesh'],
    [oneHost, 'ring/allgather=NB', 'allGatherV', 'NB'],
    [oneHost, 'allgather=NB/allgatherv=NA', 'allGatherV', 'Mesh'],
    [oneHost, 'level0:ring;level1:NHR', 'allReduce', 'Ring'],
    [oneHost, 'level0:NA;level1:NHR', 'allReduce', 'Mesh'],
    [twoHosts, perOperator, 'allReduce', 'level0:NA;level1:Ring'],
    [twoHosts, perOperator, 'allToAllV', 'Pairwise'],
    [twoHosts, perOperator, 'allGather', 'Hierarchical'],
    [twoHosts, 'level0:NA;level1:pipeline', 'allReduce', 'Pipeline'],
    [unevenHosts, 'level0:NA;level1:NB', 'allGather', 'NB'],
  ])('case %#', (graph, text, operator, algorithm) => {
    expect(withSetting(graph, text, operator).algorithm).toBe(algorithm);
  });

  it('yields to the topology and says so, and yields to the option', () => {
    expect(withSetting(oneHost, 'AHC').why).toContain(
      'HCCL_ALGO does not apply: AHC needs several',
    );
    expect(chosen(oneHost, { algo: 'NB', settings: { algo: 'ring' } })).toBe('NB');
  });

  it('gives a name that the option accepts', () => {
    const { algorithm, program } = withSetting(twoHosts, 'level0:ring;level1:H-D_R');
    expect(plan(call({ algo: algorithm }), twoHosts, 0)).toMatchObject({ algorithm, program });
  });

  it.each([
    'rng',
    'level9:ring',
    'level0:NA;level0:NB',
    'sum=ring',
    'alltoall=ring',
    'NB/NHR',
    '\x1b',
  ])('refuses %j', (text) =>
    expect(() => withSetting(oneHost, text)).toThrow(/^HCCL_ALGO [ -~]*expected [ -~]*$/),
  );
});

describe('programs', () => {
  it('do not grow with the data', () => {
    const length = (algo: string, count: number) =>
      formatProgram(plan(call({ algo, count }), twoHosts, 1).program).split(/[\n[]/).length;
    for (const algo of algorithmsOf('allReduce')) {
      expect(length(algo, 2 ** 40), algo).toBe(length(algo, 2 ** 24));
    }
  });

  it('print as a listing', () => {
    const changes = { count: 4, op: 'avg', inPlace: true } as const;
    expect(formatProgram(programsOf(graphOf([2]), changes)[1])).toBe(
      [
        'fp32, one pass, 4 elements of scratch',
        'step 0   send out[0..4) to 0',
        '         scratch[0..4) = sum(recv 0, out[0..4)) / 2',
        'step 1   out[0..4) = scratch[0..4)',
      ].join('\n'),
    );
  });

  it('send less between hosts when hierarchical than a flat Ring does', () => {
    const leavingFirstHost = (algo: string) =>
      programsOf(twoHosts, { algo, count: 1024 })
        .slice(0, 4)
        .flatMap(({ steps }) => steps.flat())
        .reduce((sum, t) => sum + (t.kind === 'send' && t.peer >= 4 ? countOf(t.source) : 0), 0);
    expect(['Ring', 'Hierarchical', 'Pipeline', 'AHC'].map(leavingFirstHost)).toEqual([
      1792, 1024, 1024, 1024,
    ]);
  });
});
