import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { version } from '../src/version.js';
import { manifestOf, packageFolders, ROOT } from '../src/workspace.js';
import { commitAll, scratchFolders } from './support/scratch.js';

const newFolder = scratchFolders();
const REPORT = 'packages/plugin-api/api/hcomm-plugin-api.api.md';

/** Our manifests and settings, after the release of the changesets that are waiting. */
const released = newFolder();
beforeAll(async () => {
  const manifests = ['.', ...packageFolders()].map((folder) => join(folder, 'package.json'));
  const settings = ['pnpm-workspace.yaml', '.changeset', REPORT, 'tools/release/released'];
  for (const path of [...manifests, ...settings]) {
    cpSync(join(ROOT, path), join(released, path), { recursive: true });
  }
  await commitAll(released);
  symlinkSync(join(ROOT, 'node_modules'), join(released, 'node_modules'));
  await version(released);
});

/** A copy of `released` after a further release, of `name` and with an edited contract. */
async function releaseOf(name: string, bump: string, edit = (text: string) => text) {
  const copy = newFolder();
  cpSync(released, copy, { recursive: true });
  writeFileSync(join(copy, '.changeset/change.md'), `---\n'${name}': ${bump}\n---\n\nA change.\n`);
  writeFileSync(join(copy, REPORT), edit(readFileSync(join(copy, REPORT), 'utf8')));
  await version(copy);
  return copy;
}

/** The packages whose manifests change, in any way, when `name` is released. */
async function changedBy(name: string, bump: string): Promise<string[]> {
  const copy = await releaseOf(name, bump);
  const text = (root: string, folder: string) =>
    readFileSync(join(root, folder, 'package.json'), 'utf8');
  return packageFolders()
    .filter((folder) => text(copy, folder) !== text(released, folder))
    .map((folder) => manifestOf(join(copy, folder)).name)
    .sort();
}

const LAYERS = packageFolders().filter((folder) => /^(packages|apps.cli)/.test(folder));
const versionsIn = (root: string) => LAYERS.map((folder) => manifestOf(join(root, folder)).version);
const peerOfOps = (root: string) =>
  manifestOf(join(root, 'packages/ops')).peerDependencies['@hcomm/coll-comm-mgr'];

test.each([
  ['a minor release of plugin-api', '@hcomm/plugin-api', 'minor', undefined],
  [
    'a new ABI_VERSION',
    '@hcomm/virtual',
    'patch',
    (text) => text.replace(/ABI_VERSION = /, '$&1').replace('checkAlive', 'check'),
  ],
])('before 1.0, %s gives every layer a minor release', async (_, name, bump, edit) => {
  const copy = await releaseOf(name, bump, edit);
  expect(versionsIn(copy)).toEqual(
    versionsIn(released).map((old) => `0.${Number(old.split('.')[1]) + 1}.0`),
  );
  const hcomm = manifestOf(join(copy, 'packages/coll-comm-mgr'));
  expect(peerOfOps(copy)).toBe(`workspace:>=${hcomm.version}`);
});

test('a patch of plugin-api breaks no layer', async () => {
  const copy = await releaseOf('@hcomm/plugin-api', 'patch');
  const minorsIn = (root: string) => versionsIn(root).map((each) => each.replace(/\.\d+$/, ''));
  expect([minorsIn(copy), peerOfOps(copy)]).toEqual([minorsIn(released), peerOfOps(released)]);
});

test('a broken contract is not released under the same ABI_VERSION', async () => {
  const edit = (text) => text.replace('checkAlive', 'check');
  await expect(releaseOf('@hcomm/plugin-api', 'minor', edit)).rejects.toThrow('checkAlive is gone');
});

test("even a major release of ops leaves hcomm's versions untouched", async () => {
  expect(await changedBy('@hccl/ops', 'major')).toEqual([
    '@hccl/cli',
    '@hccl/jax',
    '@hccl/legacy',
    '@hccl/ops',
    '@hccl/tfjs',
    '@hccl/webgpu',
  ]);
});

test("even a major release of hcomm leaves ops' version untouched", async () => {
  const changed = await changedBy('@hcomm/coll-comm-mgr', 'major');
  expect(changed).toEqual(['@hccl/cli', '@hccl/legacy', '@hcomm/coll-comm-mgr']);
});

test('a minor release of base-comm reaches the users of its internal entry, but not ops', async () => {
  const changed = await changedBy('@hcomm/base-comm', 'minor');
  expect(changed).toEqual(['@hccl/cli', '@hcomm/base-comm', '@hcomm/ccu', '@hcomm/coll-comm-mgr']);
});
