import { describe, expect, it } from 'vitest';
import { Random } from '../../base-comm/test/support/random.js';
import {
  compile,
  defineKernel,
  disassemble,
  type Kernel,
  type KernelBuilder,
  type Value,
  type Variable,
} from '../src/index.js';
import { newMission } from './support.js';

const VARIABLES = 5;
const MODULUS = 1009;

/** A piece of a random program: how it is recorded, and what it means in plain JavaScript. */
interface Piece<Recorded, Meant> {
  record(k: KernelBuilder, variables: Variable[], fixed: Value[]): Recorded;
  evaluate(variables: number[], fixed: number[]): Meant;
}

const MEANINGS = {
  add: (a: number, b: number) => a + b,
  sub: (a: number, b: number) => a - b,
  mul: (a: number, b: number) => a * b,
  min: Math.min,
  max: Math.max,
  div: (a: number, b: number) => Math.floor(a / b),
  mod: (a: number, b: number) => a - b * Math.floor(a / b),
};
const COMPARISONS = {
  lt: (a: number, b: number) => a < b,
  le: (a: number, b: number) => a <= b,
  gt: (a: number, b: number) => a > b,
  ge: (a: number, b: number) => a >= b,
  eq: (a: number, b: number) => a === b,
  ne: (a: number, b: number) => a !== b,
};
const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T)[];

function expression(random: Random, depth: number): Piece<Value, number> {
  const which = random.below(1000);
  if (depth === 0) {
    return which % 2 === 0
      ? { record: (_, v) => v[which % VARIABLES], evaluate: (v) => v[which % VARIABLES] }
      : { record: (_, __, f) => f[which % f.length], evaluate: (_, f) => f[which % f.length] };
  }
  const op = random.pick(keysOf(MEANINGS));
  const [a, b] = [expression(random, depth - 1), expression(random, random.below(depth))];
  const constant =
    op === 'div' || op === 'mod' || which < 200 ? random.pick([-7, -1, 3, 50]) : undefined;
  return {
    record: (k, v, f) => a.record(k, v, f)[op](constant ?? b.record(k, v, f)),
    evaluate: (v, f) => MEANINGS[op](a.evaluate(v, f), constant ?? b.evaluate(v, f)),
  };
}

function statements(random: Random, depth: number): Piece<void, void> {
  const list = Array.from({ length: 1 + random.below(4) }, () => statement(random, depth));
  return {
    record: (k, v, f) => list.forEach((each) => each.record(k, v, f)),
    evaluate: (v, f) => list.forEach((each) => each.evaluate(v, f)),
  };
}

function statement(random: Random, depth: number): Piece<void, void> {
  const kind = depth === 0 ? 'set' : random.pick(['set', 'let', 'if', 'for'] as const);
  const [a, b] = [expression(random, 2), expression(random, 1)];
  const target = random.below(VARIABLES);
  const bounded = (v: number[], f: number[], by = MODULUS) => MEANINGS.mod(a.evaluate(v, f), by);
  if (kind === 'set') {
    return {
      record: (k, v, f) => v[target].set(a.record(k, v, f).mod(MODULUS)),
      evaluate: (v, f) => void (v[target] = bounded(v, f)),
    };
  }
  const [one, other] = [statements(random, depth - 1), statements(random, depth - 1)];
  if (kind === 'let') {
    return {
      record: (k, v, f) => one.record(k, v, [...f, a.record(k, v, f).mod(MODULUS)]),
      evaluate: (v, f) => one.evaluate(v, [...f, bounded(v, f)]),
    };
  }
  if (kind === 'for') {
    return {
      record: (k, v, f) => k.for(0, a.record(k, v, f).mod(5), (i) => one.record(k, v, [...f, i])),
      evaluate(v, f) {
        for (let i = 0, end = bounded(v, f, 5); i < end; i++) one.evaluate(v, [...f, i]);
      },
    };
  }
  const [compare, join] = [random.pick(keysOf(COMPARISONS)), random.pick(['and', 'or'] as const)];
  return {
    record(k, v, f) {
      const left = a.record(k, v, f).mod(3);
      const first = left[compare](b.record(k, v, f).mod(3));
      const condition = first[join](v[target].mod(2).eq(0).not());
      k.if(
        condition,
        () => one.record(k, v, f),
        () => other.record(k, v, f),
      );
    },
    evaluate(v, f) {
      const first = COMPARISONS[compare](bounded(v, f, 3), MEANINGS.mod(b.evaluate(v, f), 3));
      const odd = v[target] % 2 !== 0;
      ((join === 'and' ? first && odd : first || odd) ? one : other).evaluate(v, f);
    },
  };
}

it('random kernels compute what the same statements do in JavaScript', async () => {
  const random = new Random(11);
  const mission = newMission();
  for (let round = 0; round < 150; round++) {
    const body = statements(random, 3);
    const kernel = mission.register({
      name: `random ${round}`,
      dtype: 'int32',
      parameters: { seeds: VARIABLES, extra: 'scalar' },
      record(k, { seeds, extra }) {
        const variables = Array.from({ length: VARIABLES }, (_, i) => k.variable(seeds.at(i)));
        body.record(k, variables, [extra]);
        variables.forEach((variable, i) => k.store('int32', k.output, i, variable));
      },
    });
    for (let launch = 0; launch < 3; launch++) {
      const seeds = Array.from({ length: VARIABLES }, () => random.below(200) - 100);
      const [extra, actual, expected] = [random.below(50), new Int32Array(VARIABLES), [...seeds]];
      await kernel.launch({ seeds, extra }, actual);
      body.evaluate(expected, [extra]);
      expect(actual, `round ${round}`).toEqual(Int32Array.from(expected));
    }
    kernel.release();
  }
});

type Body = Kernel<{ n: 'scalar'; list: 2 }>['record'];
const kernelOf = (record: Body) =>
  defineKernel({ name: 'test', dtype: 'fp32', parameters: { n: 'scalar', list: 2 }, record });

describe('the compiler', () => {
  it('gives values that are never alive together one register, and drops unused ones', () => {
    const { registers, instructions } = compile(
      kernelOf((k, { n, list }) => {
        list.at(0).mul(list.at(1));
        for (let i = 2; i < 102; i++) k.localCopy(k.output.add(n.mul(i)), k.input, 1);
      }),
    );
    expect(registers).toBe(2);
    expect(instructions.filter(({ op }) => op === 'load')).toHaveLength(1);
  });

  it('has a disassembler', () => {
    const kernel = kernelOf((k, { n }) => {
      const buffer = k.buffer(8);
      k.for(0, n, (i) =>
        k.together(() => {
          k.send(3, k.input.add(i), 8);
          k.fold(buffer, [k.input, 2], 8, 4);
        }),
      );
      k.writeReduce(k.remote(3, 5).add(n), buffer, 8);
      k.event(7, 3).record();
    });
    expect(disassemble(compile(kernel))).toMatchInlineSnapshot(`
      "; "test", fp32 sum: instructions 15, registers 3, buffers 1
       0  load   r0 <- fp64 args@0
       1  move   r1 <- 0
       2  lt     r2 <- r1, r0
       3  jump   11 unless r2
       4  move   r2 <- r1
       5  send   peer 3 <- input[r2, 8]
       6  fold   chip[0, 8] <- input[0, 8], peer 2 / 4
       7  run
       8  add    r2 <- r1, 1
       9  move   r1 <- r2
      10  jump   2
      11  write  peer 3 key 5[r0, 8] <- itself, chip[0, 8]
      12  run
      13  record event 7 of peer 3
      14  run"
    `);
  });

  const escape: Body = (k, { n }) => {
    let inner!: Value;
    k.if(n.gt(0), () => (inner = n.add(1)));
    k.send(1, k.input, inner);
  };
  let foreign!: Value;
  compile(kernelOf((_, { n }) => (foreign = n)));

  it.each<[string, Body]>([
    ['outside the branch or loop', escape],
    ['a value of another kernel', (k) => k.send(1, k.input, foreign)],
    ['a JavaScript operator', (k, { n }) => k.send(1, k.input, (n as never as number) + 1)],
    ['must come from a comparison', (k) => k.if(true as never, () => undefined)],
    ['condition as a function', (k, { n }) => k.while(n.gt(0) as never, () => undefined)],
    ['an async function', async (k) => k.send(1, k.input, await Promise.resolve(1))],
    ['not a whole number', (k) => k.send(1, k.input, 1.5)],
    ['is negative', (k) => k.send(1, k.input, -1)],
    ['before the start', (k) => k.send(1, k.input.add(-1), 1)],
    ['divides by zero', (_, { n }) => n.div(0)],
    ['a peer must be a constant', (k, { n }) => k.send(n as never, k.input, 1)],
    ['a local address is needed', (k) => k.send(1, k.remote(1, 0) as never, 1)],
    ['outside the argument list', (_, { list }) => list.at(2)],
    ['outside its on-chip buffer', (k) => k.recv(1, k.buffer(8).add(1), 8)],
    ['needs inWindows', (k) => k.scratch(1)],
    ['only messages and local tasks', (k) => k.inWindows(4, () => k.fence(1))],
    ['whose tasks run later', (k) => k.together(() => k.load('int32', k.input))],
    [
      'one task writes memory that another uses',
      (k, { n }) => k.together(() => (k.send(1, k.input, 8), k.recv(1, k.input.add(7), n))),
    ],
  ])('refuses a kernel: %s', (problem, record) => {
    expect(() => compile(kernelOf(record))).toThrow(
      expect.objectContaining({ code: 'HCCL_E_PARA', message: expect.stringContaining(problem) }),
    );
  });
});

describe('a launch fails, and writes nothing, if', () => {
  it.each<[string, Body]>([
    ['outside its array', (k, { n }) => k.localCopy(k.output.add(n), k.input, 2)],
    [
      'outside its array',
      (k, { n }) => k.store('int32', k.output, 0, k.load('int64', k.input, n.sub(1))),
    ],
    ['outside its array', (k, { n }) => k.store('int32', k.output, n.mul(-1), 1)],
    ['not a size', (k, { n }) => k.localCopy(k.output, k.input, n.sub(4))],
    ['outside its on-chip buffer', (k, { n }) => k.localCopy(k.buffer(2), k.input, n)],
    ['outside the argument list', (k, { n, list }) => k.localCopy(k.output, k.input, list.at(n))],
    ['divides by zero', (k, { n }) => k.localCopy(k.output, k.input, n.div(n.sub(3)))],
    ['below 2^53', (k, { n }) => k.localCopy(k.output, k.input, n.mul(2 ** 52))],
    ['does not fit', (k, { n }) => k.store('uint32', k.output, 0, n.sub(4))],
    ['n is odd, at instruction 3', (k, { n }) => k.assert(n.mod(2).eq(0), 'n is odd')],
    [
      'too many tasks',
      (k, { n }) =>
        k.together(() =>
          k.while(
            () => n.gt(0),
            () => k.localCopy(k.output, k.input, 0),
          ),
        ),
    ],
  ])('%s', async (problem, record) => {
    const memory = new Float32Array(12);
    const kernel = newMission().register(kernelOf(record));
    const launch = kernel.launch(
      { n: 3, list: [1, 1] },
      Float32Array.of(1, 2, 3, 4),
      memory.subarray(4, 8),
    );
    await expect(launch).rejects.toThrow(problem);
    expect(memory).toEqual(new Float32Array(12));
  });
});

it('refuses bad arguments, and goes on', async () => {
  const kernel = newMission().register(kernelOf((k, { n }) => k.localCopy(k.output, k.input, n)));
  const [input, output] = [Float32Array.of(1, 2), new Float32Array(2)];
  const launch = (args: unknown) => kernel.launch(args as never, input, output);
  await expect(launch({ list: [0, 0] })).rejects.toThrow('n must be a whole number');
  await expect(launch({ n: 1, list: [0] })).rejects.toThrow('a list of 2 numbers');
  await expect(launch({ n: 1, list: [0, NaN] })).rejects.toThrow('list[1] must be');
  await expect(launch({ n: 1, list: [0, 0], m: 1 })).rejects.toThrow('no parameter m');
  await launch({ n: 1, list: new Int32Array(2) });
  expect([...output]).toEqual([1, 0]);
});
