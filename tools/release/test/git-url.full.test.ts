import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installNpm, run } from '@hccl/test-cluster';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../src/workspace.js';
import { NATIVE, Project } from './support/project.js';
import { commitAll, scratchFolders } from './support/scratch.js';

const newFolder = scratchFolders();

/** The working tree as a repository, so that changes are tested before they are committed. */
const repository = newFolder();
beforeAll(async () => {
  const list = ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const file of (await run(list, { cwd: ROOT })).split('\0')) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  }
  await commitAll(repository);
});

/** One build from nothing is enough. The other may take what the checkout has built. */
const WARM = { TURBO_CACHE_DIR: join(ROOT, '.turbo/cache') };

test.concurrent.for([
  { node: '20', name: '@hccl/ops', alias: '@hccl/ops@', env: WARM },
  { node: 'newest', name: 'hccl', alias: '', env: {} },
] as const)(
  'the repository installs from a git URL as $name, on Node $node',
  async ({ node, name, alias, env }) => {
    const project = await Project.create(newFolder(), node);
    const npm = node === '20' ? 'npm' : join(await installNpm('npm@12', '--force'), '.bin/npm');
    project.write('.npmrc', 'allow-git=root\n');
    await project.run([npm, 'install', `${alias}git+${pathToFileURL(repository)}`], env);

    // Blocking calls are refused without the addon.
    const bench = ['bench', 'all-reduce', '-n', '2', '--maxbytes', '64', '--sync', '--json'];
    const report = await project.run(['npx', '--no', '--', 'hccl', ...bench]);
    expect(JSON.parse(report)).toMatchObject({ ranks: 2, wrong: 0 });

    for (const file of ['launch.mjs', 'rank.mjs', 'rank.cjs']) {
      const source = readFileSync(join(project.folder, file), 'utf8');
      project.write(file, source.replace('@hccl/ops', name));
    }
    expect(await project.launch('rank.mjs')).toEqual(NATIVE);
    expect(await project.launch('rank.cjs')).toEqual(NATIVE);

    project.write(
      'typed.mts',
      `import { defineOperator } from '${name}/custom';
    import { HcclAllReduce } from '${name}/legacy';
    import { plan } from '${name}/plan';
    const functions: object[] = [defineOperator, HcclAllReduce, plan];
    console.log(functions.map((each) => typeof each).join());`,
    );
    const output = await project.bin('hccl', 'run', '-n', '1', 'typed.mts');
    expect(output).toContain('function,function,function');
    const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
    const tsc = ['node', join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict'];
    expect(await project.run([...tsc, '--module', 'node16', ...types, 'typed.mts'])).toBe('');
  },
);
