import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '@hccl/test-cluster';
import { beforeAll, expect, test } from 'vitest';
import { manifestOf, packageFolders, ROOT } from '../src/workspace.js';
import { commitAll, scratchFolders } from './support/scratch.js';

const newFolder = scratchFolders();
const version = (cwd: string) =>
  run([process.execPath, join(ROOT, 'node_modules/@changesets/cli/bin.js'), 'version'], { cwd });

/** Our manifests and settings, after the release of the changesets that are waiting. */
const released = newFolder();
beforeAll(async () => {
  const manifests = ['.', ...packageFolders()].map((folder) => join(folder, 'package.json'));
  for (const path of [...manifests, 'pnpm-workspace.yaml', '.changeset']) {
    cpSync(join(ROOT, path), join(released, path), { recursive: true });
  }
  await commitAll(released);
  symlinkSync(join(ROOT, 'node_modules'), join(released, 'node_modules'));
  await version(released);
});

/** The packages whose manifests change, in any way, when `name` is released. */
async function changedBy(name: string, bump: string): Promise<string[]> {
  const copy = newFolder();
  cpSync(released, copy, { recursive: true });
  writeFileSync(join(copy, '.changeset/change.md'), `---\n'${name}': ${bump}\n---\n\nA change.\n`);
  await version(copy);
  const text = (root: string, folder: string) =>
    readFileSync(join(root, folder, 'package.json'), 'utf8');
  return packageFolders()
    .filter((folder) => text(copy, folder) !== text(released, folder))
    .map((folder) => manifestOf(join(copy, folder)).name)
    .sort();
}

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
