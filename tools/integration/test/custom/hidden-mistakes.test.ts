import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const HCCL = join(import.meta.dirname, '../../../../apps/cli/bin/hccl.js');
const MODULE = join(import.meta.dirname, 'fixtures/hidden.mjs');

function verify(BUG: string, line: string) {
  const args = [HCCL, 'verify', MODULE, ...line.split(' ')];
  return spawnSync(process.execPath, args, { env: { ...process.env, BUG }, encoding: 'utf8' });
}

test.each([
  ['avg', /avg/, /divided by 1 instead of 4/],
  ['size', /count/, /lacks/],
  ['huge', /count \d{8,}/, /lacks/],
  ['type', /\bint32/, /lacks/],
  ['op', /prod/, /lacks/],
  ['together', /uint16, min/, /lacks/],
  ['ranks', /count/, /lacks/],
  ['seldom', /count/, /must be pure/],
  ['clock', /count/, /must be pure/],
])('the sweep finds the mistake "%s", in an algorithm and in an operator', (bug, call, message) => {
  const { status, stdout } = verify(bug, '--json');
  const { failures } = JSON.parse(stdout);
  expect(status).toBe(1);
  for (const operator of ['allReduce', 'total']) {
    const first = failures.find((failure) => failure.operator === operator);
    expect(first.call).toMatch(call);
    expect(first.message).toMatch(message);
  }
});

test('a pass counts only the clusters on which calls ran, and says what it left', () => {
  const report = JSON.parse(verify('', 'all-reduce --dtype fp64 --op avg --json').stdout);
  expect(report.ok).toBe(true);
  expect(report.clusters.map((name) => parseInt(name))).toEqual([4, 4, 64]);
  expect(report.unchecked).toEqual([expect.stringMatching(/Chain on 31 clusters where it ran no/)]);
  expect(report.limits.join('\n')).toMatch(/types other than fp64\..*ops other than avg\./s);
});

test("--count checks the module's algorithm, whatever the selector takes", () => {
  const line = 'all-reduce -n 4 --count 1024';
  expect(verify('', line).stdout).toMatch(/Algorithm: Chain \(the module adds it.*\nVerified/);
  expect(verify('always', line).stderr).toContain('lacks');
  expect([verify('avg', line).status, verify('avg', `${line} --op avg`).status]).toEqual([0, 1]);
  expect(verify('seldom', line).stderr).toContain('must be pure');
});

test.each([
  ['all-reduce -n 3 --count 8', 'Chain needs 4 or 64 ranks'],
  ['broadcast', 'adds nothing to broadcast'],
  ['--op mean', 'There is no op "mean"'],
  ['--operator total --op max', 'Choose one of sum, prod, min, avg'],
  ['--op avg --dtype int8', 'Choose a float type'],
])('%s is refused', (line, reason) => {
  expect(verify('', line)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
});
