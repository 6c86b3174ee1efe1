// Each released ops on today's hcomm, and today's ops on each released hcomm.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cacheDirectory, run, Running } from '@hccl/test-cluster';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../src/workspace.js';

const RELEASES = JSON.parse(
  readFileSync(join(ROOT, 'tools/release/released/commits.json'), 'utf8'),
);
const FIXTURES = join(import.meta.dirname, 'fixtures/other-hcomm');
const LONG = { timeoutMs: 1_500_000 };

/** Those that test ops, and no mend of hcomm. */
const TODAYS_TESTS = [
  'api/operators',
  'api/records-and-objects',
  'custom/calls',
  'custom/jobs',
  'graph/errors',
  'repeated-calls',
].map((name) => `tools/integration/test/${name}.test.ts`);

/** A built checkout of the commit, with its own dependencies. */
async function checkOut(commit: string): Promise<string> {
  const cwd = join(cacheDirectory(), 'releases', commit);
  const complete = join(cwd, '.complete');
  if (existsSync(complete)) return cwd;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  await run(['git', 'archive', '--output', join(cwd, 'source.tar'), commit], { cwd: ROOT });
  await run(['tar', '--extract', '--file', 'source.tar'], { cwd });
  for (const script of ['setup', 'compile']) await run(['npm', 'run', script], { cwd, ...LONG });
  writeFileSync(complete, '');
  return cwd;
}

const hcommOf = (root: string) => join(root, 'packages/coll-comm-mgr/dist/index.js');

const withHcommOf = (root: string) => ({
  OTHER_HCOMM: pathToFileURL(hcommOf(root)).href,
  NODE_OPTIONS: `--import ${pathToFileURL(join(FIXTURES, 'register.mjs'))}`,
});

async function expectTestsPass(cwd: string, files: string[], other: string) {
  const env = withHcommOf(other);
  const probe = `import('./packages/ops/dist/index.js').then((ops) => ops.init({ size: 2, rank: 0, rootInfo: 'x' }))
    .catch((error) => console.log(error.stack))`;
  // The stack of its refusal shows which hcomm has run.
  expect(await run([process.execPath, '-e', probe], { cwd, env })).toContain(
    join(other, 'packages/coll-comm-mgr/dist'),
  );
  const vitest = [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--maxWorkers=2'];
  const command = [...vitest, '--config', join(FIXTURES, 'vitest.config.mjs'), ...files];
  const { code, stdout, stderr } = await new Running(command, {
    cwd,
    env: { ...env, NO_COLOR: '1' },
    ...LONG,
  }).done;
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toContain(`Test Files  ${files.length} passed`);
}

async function outcomesOf(suite: string, plugin: string, HCCL_NATIVE: string) {
  const command = join(suite, 'packages/plugin-contract/bin/hcomm-contract.js');
  const report = await run([process.execPath, command, '--json', hcommOf(plugin)], {
    env: { HCCL_NATIVE },
  });
  return JSON.parse(report).results.map(({ outcome }) => outcome);
}

describe.for(RELEASES)('the release $commit', ({ commit, lacks, tests }) => {
  let release: string;
  beforeAll(async () => void (release = await checkOut(commit)));

  test.for(['1', '0'])(
    "each hcomm passes the other's contract suite (addon: %s)",
    async (native) => {
      for (const [suite, plugin] of [
        [release, ROOT],
        [ROOT, release],
      ]) {
        const outcomes = await outcomesOf(suite, plugin, native);
        expect(outcomes).not.toContain('failed');
        expect(outcomes.filter((each) => each === 'passed').length).toBeGreaterThan(24);
      }
    },
  );

  test("its ops passes its own tests on today's hcomm", () =>
    expectTestsPass(release, tests, ROOT));

  test("today's ops passes its tests on that hcomm", () =>
    expectTestsPass(ROOT, TODAYS_TESTS, release));

  test('there it refuses what that hcomm lacks, and on its own hcomm nothing', async () => {
    const job = [join(ROOT, 'apps/cli/bin/hccl.js'), 'run', '-n', '4', '--no-labels'];
    const refusedOn = async (root: string) => {
      const { OTHER_HCOMM } = withHcommOf(root);
      const command = [process.execPath, ...job, join(FIXTURES, 'newer-features.mjs')];
      return JSON.parse(await run(command, { env: { OTHER_HCOMM } }));
    };
    expect([await refusedOn(release), await refusedOn(ROOT)]).toEqual([lacks, []]);
  });
});
