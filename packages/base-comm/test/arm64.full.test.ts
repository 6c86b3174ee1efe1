import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DATA_TYPES, isReducible } from '@hcomm/plugin-api';
import { installDebian, run, Running } from '@hccl/test-cluster';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE } from './support/build.js';
import { expectedReduction, reductionCases, opsOf } from './support/oracle.js';
import { firstDifference } from './support/rank.js';

const [CXX, QEMU] = ['aarch64-linux-gnu-g++', 'qemu-aarch64'];
const LONG = { timeoutMs: 800_000 };

let folder: string;
beforeAll(async () => {
  await installDebian(
    ['g++-aarch64-linux-gnu', 'qemu-user'],
    [`/usr/bin/${CXX}`, `/usr/bin/${QEMU}`],
  );
  folder = mkdtempSync(join(tmpdir(), 'hcomm-arm64-'));
  const sources = [
    'test/fixtures/reduce-main.cc',
    'native/kernels/reduce.cc',
    'native/kernels/dispatch.cc',
  ];
  const flags = ['-std=c++17', '-O2', '-ffp-contract=off', '-DVECTOR_SET=baseline', '-static'];
  await run(
    [CXX, ...flags, ...sources.map((file) => join(PACKAGE, file)), '-o', join(folder, 'reduce')],
    LONG,
  );
  return () => rmSync(folder, { recursive: true });
});

test('the addon builds for arm64 without a warning', async () => {
  const out = join(folder, 'hcomm.node');
  const command = [
    process.execPath,
    join(PACKAGE, 'native', 'build.js'),
    '--arch',
    'arm64',
    '--out',
    out,
  ];
  expect(await new Running(command, { ...LONG, env: { CXX } }).done).toMatchObject({
    code: 0,
    stderr: '',
  });
  const EM_AARCH64 = 183;
  expect(readFileSync(out).readUInt16LE(18)).toBe(EM_AARCH64);
});

test.each(DATA_TYPES.filter(isReducible))(
  'the NEON kernels for %s are right to the bit',
  (dtype) => {
    const cases = opsOf(dtype).flatMap((op) =>
      reductionCases(dtype, op).map((each) => ({ ...each, op })),
    );
    const input = cases.flatMap(({ op, operands, divisor }) => {
      const header = [
        DATA_TYPES.indexOf(dtype),
        opsOf(dtype).indexOf(op),
        operands.length,
        operands[0].length,
        divisor,
      ];
      return [Buffer.from(Float64Array.from(header).buffer), ...operands];
    });
    let rest = execFileSync(QEMU, [join(folder, 'reduce')], {
      input: Buffer.concat(input),
      maxBuffer: 2 ** 26,
    });
    for (const { title, op, operands, divisor } of cases) {
      const expected = expectedReduction(dtype, op, operands, divisor);
      expect(firstDifference(rest.subarray(0, expected.length), expected), `${op}, ${title}`).toBe(
        -1,
      );
      rest = rest.subarray(expected.length);
    }
    expect(String(rest)).toBe('NEON');
  },
);
