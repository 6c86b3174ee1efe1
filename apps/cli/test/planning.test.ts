import { type Collective, partition } from '@hccl/ops';
import {
  algorithmsFor,
  algorithmsOf,
  type Call,
  COLLECTIVES,
  plan,
  type SharedSettings,
  resultOf,
} from '@hccl/ops/plan';
import { syntheticRankGraph } from '@hcomm/coll-comm-mgr';
import { countOf, formatProgram, type Program, type RankGraph, type Step } from '@hcomm/plugin-api';
import { VerificationError, verify } from '@hcomm/virtual';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SETTINGS } from '../src/verify/sweep.js';
import { builtIn } from '../src/operators/plannable.js';
import { type BuiltInTrial, callOf } from '../src/operators/trial.js';
import { verifyTrial } from '../src/verify/trial.js';

const MiB = 2 ** 20;
const oneHost = syntheticRankGraph([4]);
const twoHosts = syntheticRankGraph([4, 4]);
const unevenHosts = syntheticRankGraph([4, 2]);
const grid = syntheticRankGraph([6], { wiring: { rows: 2, columns: 3 } });
const ringHost = syntheticRankGraph([5], { wiring: 'ring' });

const runTrial = (trial: BuiltInTrial, graph: RankGraph) =>
  verifyTrial(builtIn(trial.operator), trial, graph);

type Changes = Partial<Omit<Call, 'settings'>> & { settings?: Partial<SharedSettings> };

function call({ settings, ...rest }: Changes = {}): Call {
  const base = { operator: 'allReduce', dtype: 'fp32', count: 100_000 } as const;
  return { ...base, ...rest, settings: { ...SETTINGS, ...settings } };
}

const chosen = (graph: RankGraph, changes?: Changes) => plan(call(changes), graph, 0).algorithm;
const withSetting = (graph: RankGraph, algo: string, operator: Collective = 'allReduce') =>
  plan(
    callOf({ ...call({ operator, settings: { algo } }), inPlace: undefined }, graph.size, 0),
    graph,
    0,
  );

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
    ['NHR', syntheticRankGraph(Array(32).fill(1)), {}],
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
    expect(formatProgram(programsOf(syntheticRankGraph([2]), changes)[1])).toBe(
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

  it('keep to the links of a 2D mesh, as a Ring does not', () => {
    const onLinks = (algo: string) => () =>
      verify(withResults(programsOf(grid, { algo }), call()), { rankGraph: grid });
    expect(onLinks('Mesh')).not.toThrow();
    expect(onLinks('Ring')).toThrow('no link to rank');
  });

  it('are right on any cluster, for any call', () => {
    const hosts = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 });
    const whole = fc.oneof(
      fc.array(hosts, { minLength: 1, maxLength: 2 }).map((pods) => syntheticRankGraph(pods)),
      fc.constantFrom(
        grid,
        ringHost,
        twoHosts,
        syntheticRankGraph([
          [2, 2, 2],
          [2, 2, 2],
        ]),
      ),
    );
    const graphs = whole.chain((graph) => {
      const ranks = [...Array(graph.size).keys()];
      const minLengths = [1, graph.size];
      return fc
        .oneof(...minLengths.map((minLength) => fc.shuffledSubarray(ranks, { minLength })))
        .map((some) => graph.subgraph(some));
    });
    const pattern = fc.constantFrom('NA', 'Mesh', 'Ring', 'DoubleRing', 'RHD', 'NB', 'Pairwise');
    const choices = fc.record({
      operator: fc.constantFrom(...COLLECTIVES, 'allReduce', 'allReduce', 'reduceScatterV'),
      count: fc.oneof(fc.nat(20), fc.nat(3000)),
      dtype: fc.constantFrom('fp16', 'fp64'),
      convertibleTypes: fc.constantFrom(undefined, undefined, undefined, []),
      op: fc.constantFrom('sum', 'avg'),
      inPlace: fc.constantFrom(undefined, 'all', 'odd'),
      pick: fc.nat(1000),
      levels: fc.option(fc.tuple(pattern, pattern, pattern), { freq: 2 }),
      strict: fc.boolean(),
      scratchBytes: fc.constantFrom(2 ** 15, 2 ** 24),
    });

    const property = fc.property(graphs, choices, (graph, choice) => {
      const { pick, levels, strict, scratchBytes, ...shape } = choice;
      const byLevel = levels?.map((name, level) => `level${level}:${name}`).join(';');
      const settings = { ...SETTINGS, scratchBytes, strict: strict && !levels, algo: byLevel };
      const trial = { ...shape, root: pick % graph.size, settings };
      const names = algorithmsFor(callOf(trial, graph.size, 0), graph);
      runTrial({ ...trial, algo: levels ? undefined : names[pick % (names.length + 1)] }, graph);
    });
    fc.assert(property, { seed: 4, numRuns: 1500 });
  });
});

function withResults(programs: Program[], of: Call) {
  return programs.map((program, rank) => ({
    threads: [program],
    result: resultOf(of, programs.length, rank),
  }));
}

describe('a correct program, broken on purpose', () => {
  type Break = (step: Step, task: number, rank: number) => Step[] | undefined;
  const replacing = (step: Step, index: number, changes: object): Step[] => [
    step.with(index, { ...step[index], ...changes }),
  ];
  const breaks: Record<string, Break> = {
    'a dropped step': (_step, task) => (task === 0 ? [] : undefined),
    'a dropped task': (step, task) => [step.toSpliced(task, 1)],
    'a swapped peer': (step, index, rank) => {
      const task = step[index];
      if (task.kind !== 'send') return undefined;
      const peer = [0, 1, 2].find((each) => each !== rank && each !== task.peer);
      return replacing(step, index, { peer });
    },
    'a shifted slice': (step, index) => {
      const task = step[index];
      if (task.kind !== 'send') return undefined;
      const source = task.source.with(0, { ...task.source[0], offset: task.source[0].offset + 1 });
      return replacing(step, index, { source });
    },
  };
  const graph = syntheticRankGraph([3, 3]);

  it.each(Object.keys(breaks))('is caught with %s, wherever it is', (name) => {
    let broken = 0;
    for (const algo of algorithmsOf('allReduce')) {
      const programs = programsOf(graph, { algo, count: 600 });
      programs.forEach(({ steps }, rank) => {
        for (const [at, step] of steps.entries()) {
          for (const task of step.keys()) {
            const replacement = breaks[name](step, task, rank);
            if (!replacement) continue;
            const program = { ...programs[rank], steps: steps.toSpliced(at, 1, ...replacement) };
            const ranks = withResults(programs.with(rank, program), call({ count: 600 }));
            expect(() => verify(ranks), `${algo} ${rank} ${at} ${task}`).toThrow(VerificationError);
            broken++;
          }
        }
      });
    }
    expect(broken).toBeGreaterThan(300);
  });

  it('is caught when a step does not wait for the one before', () => {
    const programs = programsOf(graph, { algo: 'Ring', count: 600 });
    const { steps } = programs[2];
    for (let at = 1; at < steps.length; at++) {
      const hasty = steps.toSpliced(at - 1, 2, [...steps[at - 1], ...steps[at]]);
      const ranks = withResults(
        programs.with(2, { ...programs[2], steps: hasty }),
        call({ count: 600 }),
      );
      expect(() => verify(ranks)).toThrow(
        new RegExp(`^rank 2, step ${at - 1}: (reads|writes) out`),
      );
    }
  });
});
