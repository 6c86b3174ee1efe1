import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CONVERTIBLE_TYPES } from '@hcomm/plugin-api';
import { checkPlugin } from '../../../../packages/plugin-contract/dist/index.js';
import { altered, pluginWith } from './plugins.js';

const fromRoot = (path: string) => join(import.meta.dirname, '../../../..', path);
const OURS = './packages/coll-comm-mgr/dist/index.js';

async function node(args: string[], env = {}) {
  const cwd = fromRoot('.');
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}
const contract = (args: string[], env = {}) =>
  node([fromRoot('packages/plugin-contract/bin/hcomm-contract.js'), ...args], env);

test.each([
  ['1', []],
  ['0', ['it has no CCU']],
])('our plugin keeps the contract with HCCL_NATIVE=%s', async (HCCL_NATIVE, skipped) => {
  const { stdout, code } = await contract(['--json', OURS], { HCCL_NATIVE });
  const { results } = JSON.parse(stdout);
  expect(
    results.flatMap(({ name, outcome, reason }) =>
      outcome === 'failed' ? `${name}: ${reason}` : (reason ?? []),
    ),
  ).toEqual(skipped);
  expect([results.length, code]).toEqual([32, 0]);
});

test('the command fails on another ABI, and on what does not load', async () => {
  expect(await contract(['data:text/javascript,export const abiVersion = 7'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/version 7, but this suite checks version 1\. Upgrade/),
  });
  expect(await contract(['./none.js'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('did not load'),
  });
});

const launcherWith = (change) => (handle) => ({
  launcher: altered(handle.launcher, change(handle.launcher)),
});
const loading = (change) =>
  launcherWith((real) => ({ load: (program) => real.load(change(program)) }));
const tasksWith = (change) =>
  loading((program) => ({ ...program, steps: program.steps.map((step) => step.map(change)) }));
const calling = (change) =>
  launcherWith((real) => ({ collective: (...given) => real.collective(...change(given)) }));

test.each([
  ['a wrong rank', 'knows its place', () => ({ rank: 0 })],
  [
    'settings that differ',
    'same settings',
    ({ settings, rank }) => ({ settings: { ...settings, strict: rank === 1 } }),
  ],
  ['sum for every op', 'every op', loading((program) => ({ ...program, op: 'sum' }))],
  [
    'one type for all messages',
    'folds convert',
    tasksWith((task) => ({ ...task, wire: undefined })),
  ],
  ['no divisor', 'divides', tasksWith((task) => ({ ...task, divisor: 1 }))],
  [
    'folds from the right',
    'left to right',
    tasksWith((task) => ({ ...task, operands: task.operands?.toReversed() })),
  ],
  [
    'no byteOffset',
    'middle of a buffer',
    calling((given) => given.with(2, new given[2].constructor(given[2].buffer))),
  ],
  [
    'no signatures',
    'different signatures',
    calling((given) => given.with(0, { hash: 1, fields: { operator: 'any' } })),
  ],
  ['no refusals', 'one rank refuses', launcherWith(() => ({ refuse() {} }))],
  [
    'half a sequence',
    'sequence',
    launcherWith((real) => ({ loadSequence: (stages) => real.loadSequence(stages.slice(1)) })),
  ],
  ['blocking for ever', 'may not block', launcherWith(() => ({ checkBlocking() {} }))],
  ['no abort', 'abort reaches', () => ({ abort() {} }), 1500],
])('a plugin with %s fails the check "%s"', async (_, only, change, timeoutMs = 30_000) => {
  const plugin = { ...pluginWith(change), convertibleTypes: CONVERTIBLE_TYPES };
  const [symbols, result] = await checkPlugin(plugin, { only, timeoutMs });
  expect([symbols.outcome, result.outcome]).toEqual(['passed', 'failed']);
  expect(result.reason).not.toMatch(/is not a function|Cannot read/);
});
