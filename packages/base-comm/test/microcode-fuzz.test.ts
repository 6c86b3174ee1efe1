// Short runs. sanitizers.full.test.ts repeats them at length on instrumented builds.
import { serialize } from 'node:v8';
import {
  ARGUMENTS,
  ARITHMETIC,
  type Instruction,
  localCopy,
  type Microcode,
  NUMBER_TYPES,
  ON_CHIP,
  type Program,
  slice,
  write,
} from '@hcomm/plugin-api';
import { Running } from '@hccl/test-cluster';
import { registerWord } from '@hcomm/plugin-api/internal';
import { expect, test } from 'vitest';
import { encodeMicrocode } from '../src/primitives/native/encode-microcode.js';
import { BUILD, fixture } from './support/build.js';
import { randomJob } from './support/random-job.js';
import { Random } from './support/random.js';

const REGISTERS = 4;
const ODD_WORDS = [
  -7,
  -3,
  -2,
  -1,
  0,
  0.5,
  1,
  2,
  3,
  13,
  15,
  16,
  64,
  2 ** 24,
  2 ** 32,
  2 ** 44,
  2 ** 53 - 1,
  2 ** 63,
  NaN,
  Infinity,
  -Infinity,
];

/** The steps of a program, and then instructions of every kind with random operands. */
function microcodeOf(random: Random, program: Program, peer: number): Microcode {
  const { dtype, op, window, scratchCount } = program;
  const instructions = program.steps.flatMap((step): Instruction[] => [
    ...step.map((task) => ({ op: 'task', task }) as const),
    { op: 'step' },
  ]);
  instructions.push({ op: 'run', window: Math.min(window, 2 ** 40), scratchCount });

  const register = () => registerWord(random.below(REGISTERS));
  const word = () => (random.below(2) === 0 ? register() : random.below(9));
  const place = () => ({
    buffer: ARGUMENTS + random.below(2),
    type: random.pick(NUMBER_TYPES),
    at: word(),
  });
  for (let n = random.below(8); n > 0; n--) {
    const here = slice(ON_CHIP, word(), word());
    const task = random.pick([
      localCopy(here, { ...here, buffer: ARGUMENTS }),
      write(peer, here, here),
    ]);
    instructions.push(
      ...random.pick<Instruction[]>([
        [{ op: random.pick(ARITHMETIC), to: register(), a: word(), b: word() }],
        [{ op: 'load', to: register(), ...place() }],
        [{ op: 'store', from: word(), ...place() }],
        [{ op: 'jump', unless: word(), target: instructions.length + random.below(3) - 1 }],
        [{ op: 'trap', unless: word(), message: '' }],
        [
          { op: 'task', task },
          { op: 'run', window: 64, scratchCount: 0 },
        ],
      ]),
    );
  }
  const sizes = { registers: REGISTERS, argumentCount: 8, onChipBytes: 64 };
  return { name: 'fuzz', dtype, op, ...sizes, instructions };
}

test('the addon refuses damaged microcode, or runs it inside its memories until it is dropped', async () => {
  const random = new Random(6);
  const jobs = Array.from({ length: 300 * BUILD.effort }, () => {
    const parts = randomJob(random, 2, 30).map(({ program, input, blank }, self) => {
      const { code, traps } = encodeMicrocode(microcodeOf(random, program, 1 - self), [1 - self]);
      return { words: [...code], traps, sizes: [input.length, blank.length, 64, 64] };
    });
    const { words } = parts[0];
    for (let n = random.below(3); n > 0; n--) {
      // The random instructions are at the end, and get half of the damage.
      const at =
        words.length - 1 - random.below(random.pick([words.length, Math.min(30, words.length)]));
      if (random.below(8) === 0) words.splice(at, 1 + random.below(4));
      else words[at] = random.pick([random.pick(ODD_WORDS), words[at] + 1, words[at] - 1]);
    }
    return { parts, damage: [] };
  });
  const fuzzer = new Running(fixture('fuzz-addon.js'), { env: BUILD.env, timeoutMs: 800_000 });
  fuzzer.child.stdin.end(serialize(jobs));
  const counts = JSON.parse(await fuzzer.output()) as Record<string, number>;
  expect(counts.trespasses).toBe(0);
  for (const outcome of ['refused', 'done', 'failed', 'stuck']) {
    expect(counts[outcome], outcome).toBeGreaterThan(5);
  }
});
