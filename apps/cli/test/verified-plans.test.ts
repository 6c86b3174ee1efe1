// The plans of the built-in operators, under the verifier.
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
import { type Program, type RankGraph, type Step } from '@hcomm/plugin-api';
import { VerificationError, verify } from '@hcomm/virtual';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SETTINGS } from '../src/verify/sweep.js';
import { builtIn } from '../src/operators/plannable.js';
import { type BuiltInTrial, callOf } from '../src/operators/trial.js';
import { verifyTrial } from '../src/verify/trial.js';

const twoHosts = syntheticRankGraph([4, 4]);
const grid = syntheticRankGraph([6], { wiring: { rows: 2, columns: 3 } });
const ringHost = syntheticRankGraph([5], { wiring: 'ring' });

const runTrial = (trial: BuiltInTrial, graph: RankGraph) =>
  verifyTrial(builtIn(trial.operator), trial, graph);

type Changes = Partial<Omit<Call, 'settings'>> & { settings?: Partial<SharedSettings> };

function call({ settings, ...rest }: Changes = {}): Call {
  const base = { operator: 'allReduce', dtype: 'fp32', count: 100_000 } as const;
  return { ...base, ...rest, settings: { ...SETTINGS, ...settings } };
}

function programsOf(graph: RankGraph, changes: Changes): Program[] {
  return Array.from({ length: graph.size }, (_, rank) => plan(call(changes), graph, rank).program);
}

describe('programs', () => {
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
      const op = shape.operator === 'exscan' ? 'sum' : shape.op;
      const trial = { ...shape, op, root: pick % graph.size, settings };
      const names = algorithmsFor(callOf(trial, graph.size, 0), graph);
      runTrial({ ...trial, algo: levels ? undefined : names[pick % (names.length + 1)] }, graph);
    });
    fc.assert(property, { seed: 4, numRuns: 1500 });
  });

  it('round to the wire type alike on all ranks, within their scratch', () => {
    const hosts = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 5 });
    const graphs = fc.oneof(
      hosts.map((ranks) => syntheticRankGraph(ranks)),
      fc.constantFrom(
        twoHosts,
        twoHosts.subgraph([0, 4, 1, 5, 6, 2]),
        syntheticRankGraph([
          [2, 2],
          [2, 2],
        ]),
      ),
    );
    const choices = fc.record({
      operator: fc.constantFrom('allReduce', 'allReduce', 'reduce', 'reduceScatter', 'allGather'),
      count: fc.oneof(fc.nat(20), fc.nat(3000)),
      wire: fc.constantFrom('bf16', 'int8', 'int8'),
      op: fc.constantFrom('sum', 'avg'),
      inPlace: fc.constantFrom(undefined, 'all', 'odd'),
      pick: fc.nat(1000),
      strict: fc.constantFrom(false, false, true),
      scratchBytes: fc.constantFrom(2 ** 16, 2 ** 24),
    });
    const property = fc.property(graphs, choices, (graph, choice) => {
      const { pick, strict, scratchBytes, ...shape } = choice;
      const settings = { ...SETTINGS, scratchBytes, strict };
      const trial = { ...shape, dtype: 'fp32', root: pick % graph.size, settings } as const;
      const names = algorithmsFor(callOf(trial, graph.size, 0), graph);
      runTrial({ ...trial, algo: names[pick % (names.length + 1)] }, graph);
    });
    fc.assert(property, { seed: 5, numRuns: 300 });
  });

  it.each([[[2]], [[3]], [[1, 1, 1]], [[2, 2]], [[2, 1]]])(
    'are right in the windows that let a device stream them, on hosts of %j',
    (hosts) => {
      const graph = syntheticRankGraph(hosts);
      const shape = {
        count: 4_300_003,
        dtype: 'fp64',
        op: 'sum',
        root: 1,
        settings: SETTINGS,
      } as const;
      for (const operator of COLLECTIVES) {
        const trial = { ...shape, operator, inPlace: 'odd' } as const;
        for (const algo of algorithmsFor(callOf(trial, graph.size, 0), graph)) {
          runTrial({ ...trial, algo }, graph);
        }
      }
      expect(programsOf(graph, { ...shape, algo: 'Ring' })[0].window).toBeLessThan(Infinity);
    },
  );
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
