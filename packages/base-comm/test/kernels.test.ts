import {
  DATA_TYPES,
  ELEMENT_BYTES,
  fold,
  INPUT,
  isReducible,
  localCopy,
  OUTPUT,
  ScheduleBuilder,
  slice,
} from '@hcomm/plugin-api';
import { isHalf } from '@hcomm/plugin-api/internal';
import { beforeAll, expect, test } from 'vitest';
import { expectedReduction, reductionCases, OPS, opsOf } from './support/oracle.js';
import { Random } from './support/random.js';
import { firstDifference, programOf, Rank } from './support/rank.js';

const ranks = {
  best: new Rank(),
  avx2: new Rank({ HCCL_VECTOR: 'avx2' }),
  baseline: new Rank({ HCCL_VECTOR: 'baseline' }),
  TypeScript: new Rank(),
  'TypeScript without WebAssembly': new Rank({
    NODE_OPTIONS: '--import=data:text/javascript,delete(globalThis.WebAssembly)',
  }),
};

beforeAll(async () => {
  await ranks.best.open('native');
  await ranks.avx2.open('native');
  await ranks.baseline.open('native');
  await ranks.TypeScript.open('TypeScript');
  await ranks['TypeScript without WebAssembly'].open('TypeScript');
});

test('HCCL_VECTOR=baseline picks the instructions that every processor has', async () => {
  expect(await ranks.baseline.ask('vectorLevel')).toBe(process.arch === 'x64' ? 'SSE2' : 'NEON');
});

test('the oracle gives known results', () => {
  const halves = (...bits: number[]): Buffer => Buffer.from(Uint16Array.from(bits).buffer);
  // 1 + 2^-11 ties to 1; 65504 + 16 ties to infinity; -0 + -0; infinity - infinity.
  const operands = [halves(0x3c00, 0x7bff, 0x8000, 0x7c00), halves(0x1000, 0x4c00, 0x8000, 0xfc00)];
  expect(expectedReduction('fp16', 'sum', operands)).toEqual(
    halves(0x3c00, 0x7c00, 0x8000, 0x7e00),
  );
  expect(expectedReduction('bf16', 'prod', [halves(0x4040), halves(0xc000)])).toEqual(
    halves(0xc0c0),
  );
  expect(expectedReduction('int16', 'min', [halves(0xffff), halves(1)])).toEqual(halves(0xffff));
});

const combinations = DATA_TYPES.filter(isReducible).flatMap((dtype) =>
  opsOf(dtype).map((op) => ({ dtype, op })),
);

test.each(combinations)('$dtype $op is right to the bit in every kernel', async ({ dtype, op }) => {
  const size = ELEMENT_BYTES[dtype];
  const guard = Buffer.alloc(size, 0xa5);
  const [inputs, outputs, expected]: Buffer[][] = [[], [], []];
  let [read, written] = [0, 0];
  const cases = reductionCases(dtype, op);
  const steps = cases.map(({ operands, divisor }, index) => {
    const count = operands[0].length / size;
    const target = slice(OUTPUT, written, count);
    const sources = operands.map(() => slice(INPUT, (read += count) - count, count));
    // Two in three folds have their target as an operand.
    const own = [undefined, 0, operands.length - 1][index % 3];
    if (own !== undefined) sources[own] = target;
    inputs.push(...operands);
    outputs.push(own === undefined ? Buffer.alloc(count * size) : operands[own], guard);
    expected.push(Buffer.concat([expectedReduction(dtype, op, operands, divisor), guard]));
    written += count + 1;
    return [fold(target, sources, divisor)];
  });

  const check = async ([kernel, rank]: [string, Rank]): Promise<void> => {
    for (const offset of [0, 3]) {
      await rank.ask('set', 'in', Buffer.concat(inputs), { offset });
      await rank.ask('set', 'out', Buffer.concat(outputs), { offset: offset / 3 });
      const arrays = { input: 'in', output: 'out' };
      expect(await rank.run(programOf(steps, { dtype, op }), arrays)).toBeUndefined();
      let rest = await rank.get('out');
      for (const [index, wanted] of expected.entries()) {
        const where = `${kernel}, ${cases[index].title}, offset ${offset}`;
        expect(firstDifference(rest.subarray(0, wanted.length), wanted), where).toBe(-1);
        rest = rest.subarray(wanted.length);
      }
    }
  };
  await Promise.all(Object.entries(ranks).map(check));
});

const halfCombinations = combinations.filter(({ dtype }) => isHalf(dtype));

test.each(halfCombinations)(
  '$dtype $op gives the same bits through fp32',
  async ({ dtype, op }) => {
    const schedule = new ScheduleBuilder({ dtype, op });
    const cases = reductionCases(dtype, op);
    let [read, written] = [0, 0];
    for (const [index, { operands, divisor }] of cases.entries()) {
      const count = operands[0].length / 2;
      const target = slice(OUTPUT, (written += count) - count, count);
      const [first, ...rest] = operands.map(() => slice(INPUT, (read += count) - count, count));
      const [wide] = schedule.scratch([first], 'fp32');
      schedule.step(localCopy(wide, first));
      if (index % 2 === 0) schedule.step(fold(target, [wide, ...rest], divisor));
      else schedule.step(fold(wide, [wide, ...rest], divisor)).step(localCopy(target, wide));
    }
    const expected = Buffer.concat([
      ...cases.map(({ operands, divisor }) => expectedReduction(dtype, op, operands, divisor)),
      Buffer.alloc(64, 0xa5),
    ]);

    const check = async ([kernel, rank]: [string, Rank]): Promise<void> => {
      await rank.ask('set', 'in', Buffer.concat(cases.flatMap(({ operands }) => operands)), {
        offset: 3,
      });
      await rank.ask('set', 'out', Buffer.alloc(expected.length, 0xa5), { offset: 1 });
      expect(await rank.run(schedule.build(), { input: 'in', output: 'out' })).toBeUndefined();
      expect(firstDifference(await rank.get('out'), expected), kernel).toBe(-1);
    };
    await Promise.all(Object.entries(ranks).map(check));
  },
);

/** Rounds one block to scaled int8 by search, in doubles. */
function quantized(block: Float32Array): number[] {
  const largest = Math.max(0, ...block.filter(Number.isFinite).map(Math.abs));
  let scale = 2 ** -126;
  while (largest / scale > 126) scale *= 2;
  const even = (x: number) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
  return [...block].map((x) => (Number.isFinite(x) ? even(x / scale) * scale + 0 : x + 0));
}

test.each([Infinity, 100])('scaled int8 is right to the bit, in windows of %d', async (window) => {
  const random = new Random(5);
  const edges = [
    NaN,
    Infinity,
    -Infinity,
    -0,
    126,
    126.00001,
    127.9,
    0.5,
    1.5,
    -2.5,
    3.4e38,
    1e-44,
  ];
  const count = 70_003;
  const values = Float32Array.from({ length: count }, (_, i) => {
    if (i < 1000) return edges[random.below(1 + ((i >> 5) % edges.length))];
    return (random.below(2001) - 1000) * 2 ** (((i >> 5) % 270) - 160 + random.below(4));
  });
  const rounded = (all: Float32Array) => {
    const result = all.slice();
    for (let start = 0; start < count; start += window) {
      const part = result.subarray(start, start + window);
      for (let at = 0; at < part.length; at += 32)
        part.set(quantized(part.subarray(at, at + 32)), at);
    }
    return result;
  };
  const once = rounded(values);
  const mean = rounded(values.map((x, i) => Math.fround(x + once[i]) / 3));
  const expected = Float32Array.from([...once, ...once, ...mean, 7], (x) => (x === x ? x : NaN));

  const schedule = new ScheduleBuilder({ dtype: 'fp32', window });
  const input = slice(INPUT, 0, count);
  const outputs = [0, 1, 2].map((i) => slice(OUTPUT, i * count, count));
  const [first, second] = schedule.scratch([input, input], 'int8');
  schedule.step(localCopy(first, input)).step(localCopy(outputs[0], first));
  schedule.step(localCopy(second, outputs[0])).step(localCopy(outputs[1], second));
  schedule.step(fold(first, [input, first], 3)).step(localCopy(outputs[2], first));
  const check = async ([kernel, rank]: [string, Rank]): Promise<void> => {
    await rank.ask('set', 'in', Buffer.from(values.buffer));
    await rank.ask('set', 'out', Buffer.from(expected.map(() => 7).buffer));
    expect(await rank.run(schedule.build(), { input: 'in', output: 'out' })).toBeUndefined();
    expect(firstDifference(await rank.get('out'), Buffer.from(expected.buffer)), kernel).toBe(-1);
  };
  await Promise.all(Object.entries(ranks).map(check));
});

test('results that are streamed into a large array are the same', async () => {
  const random = new Random(3);
  const output = Buffer.alloc(16 << 20, 0xa5);
  await ranks.best.ask('set', 'out', output);
  let at = 0;
  for (const dtype of DATA_TYPES.filter(isReducible)) {
    for (const [i, op] of OPS.entries()) {
      const size = ELEMENT_BYTES[dtype];
      const count = 8192 / size + random.below(70);
      const operands = Array.from({ length: 2 + (i % 2) }, () => random.bytes(count * size));
      const sources = operands.map((_, operand) => slice(INPUT, operand * count, count));
      // The last target is not aligned for streaming stores.
      at += 16_384 + (i < 3 ? 16 - (at % 16) : 8);
      await ranks.best.ask('set', 'in', Buffer.concat(operands));
      const program = programOf([[fold(slice(OUTPUT, at / size, count), sources)]], { dtype, op });
      expect(await ranks.best.run(program, { input: 'in', output: 'out' })).toBeUndefined();
      output.set(expectedReduction(dtype, op, operands), at);
    }
  }
  expect(firstDifference(await ranks.best.get('out'), output)).toBe(-1);
});
