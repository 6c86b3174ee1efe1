import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installNpm, localHost, run, runJob } from '@hccl/test-cluster';
import { beforeAll, describe, expect, test } from 'vitest';
import { pack, type Tarballs } from '../src/pack.js';
import { prebuild } from '../src/prebuild.js';
import { manifestOf, PNPM, ROOT } from '../src/workspace.js';
import { installArm64Node } from './support/arm64-node.js';
import { NATIVE, NODES, Project, TYPESCRIPT } from './support/project.js';
import { type Registry, startRegistry } from './support/registry.js';
import { scratchFolders } from './support/scratch.js';

const L3 = ['@hcomm/base-comm', '@hcomm/plugin-api'];
const L2 = ['@hcomm/base-comm', '@hcomm/ccu', '@hcomm/coll-comm-mgr', '@hcomm/plugin-api'];
const BENCH = ['bench', 'all-reduce', '-n', '2', '--maxbytes', '8', '--sync', '--json'];
const TYPED = `import './rank.mjs';\nenum NeedsCompiling { Yes }\n`;

const newFolder = scratchFolders();
let tarballs: Tarballs;
let registry: Registry;

beforeAll(async () => {
  await run(['npm', 'run', '-s', 'build'], { cwd: ROOT, timeoutMs: 900_000 });
  await prebuild();
  tarballs = await pack(newFolder());
  registry = await startRegistry(await Project.create(newFolder(), '20'));
  return () => registry.stop();
});
beforeAll(() => Promise.all(['@hccl/ops', ...L2].map((name) => registry.publish(tarballs[name]))));

const asFiles = () =>
  Object.fromEntries(Object.entries(tarballs).map(([name, path]) => [name, `file:${path}`]));

describe.each(NODES)('on Node %s', (node) => {
  async function withPackage(name: string): Promise<Project> {
    const project = await Project.create(newFolder(), node);
    await project.install(name, ...registry.flags);
    return project;
  }

  describe.each(['npm', 'pnpm'])('the tarballs, installed by %s without scripts', (manager) => {
    let project: Project;
    beforeAll(async () => {
      const dependencies = asFiles();
      // pnpm would look for our packages' own dependencies in the registry.
      const manifest = { dependencies, pnpm: { overrides: dependencies } };
      project = await Project.create(newFolder(), node, manifest);
      if (manager === 'npm') await project.install();
      else await project.run([...PNPM, 'install', '--ignore-scripts', '--prefer-offline']);
    });

    test('run natively, from ESM and CommonJS', async () => {
      expect(await project.launch('rank.mjs')).toEqual(NATIVE);
      expect(await project.launch('rank.cjs')).toEqual(NATIVE);
    });

    test('have the hccl command, which runs TypeScript', async () => {
      expect(JSON.parse(await project.bin('hccl', ...BENCH))).toMatchObject({ ranks: 2, wrong: 0 });
      project.write('typed.mts', TYPED);
      const command = ['node_modules/.bin/hccl', 'run', '-n', '2', 'typed.mts'];
      const strict = { NODE_OPTIONS: '--throw-deprecation' };
      expect(await project.run(command, strict)).toContain('rank 1 native');
    });

    test('have the contract suite and the architecture check', async () => {
      const { results } = JSON.parse(
        await project.bin('hcomm-contract', '--json', '@hcomm/coll-comm-mgr'),
      );
      expect(new Set(results.map(({ outcome }) => outcome))).toEqual(new Set(['passed']));

      const layers = ['low', 'high'].map((name) => ({
        name,
        folder: `lib/${name}`,
        mayImport: [],
      }));
      for (const { name, folder } of layers) {
        project.write(`${folder}/package.json`, JSON.stringify({ name }));
      }
      const rules = { version: 1, workspace: ['lib/*'], layered: ['lib/*'], layers };
      project.write('check-arch.json', JSON.stringify(rules));
      project.write('lib/low/index.js', 'export {};');
      await project.bin('check-arch');
      project.write('lib/low/index.js', `import 'high';`);
      await expect(project.bin('check-arch')).rejects.toThrow('lib/low/index.js:1 [layering]');
    });
  });

  test("the tarballs run under Yarn's Plug'n'Play", async () => {
    const manifest = { dependencies: asFiles(), resolutions: asFiles() };
    const project = await Project.create(newFolder(), node, manifest);
    const yarn = join(await installNpm('@yarnpkg/cli-dist@4'), '.bin/yarn');
    const from = await project.run(['npm', 'config', 'get', 'registry']);
    const env = {
      YARN_NPM_REGISTRY_SERVER: from,
      YARN_UNSAFE_HTTP_WHITELIST: new URL(from).hostname,
      YARN_ENABLE_TELEMETRY: '0',
      YARN_ENABLE_IMMUTABLE_INSTALLS: '0',
    };
    await project.run([yarn, 'install'], env);
    expect(existsSync(join(project.folder, '.pnp.cjs'))).toBe(true);
    for (const mode of ['process', 'worker']) {
      const output = await project.run([yarn, 'node', 'launch.mjs', mode, 'rank.mjs'], env);
      expect(output.split('\n').sort()).toEqual(expect.arrayContaining(NATIVE));
    }
    project.write('typed.mts', TYPED);
    const output = await project.run([yarn, 'hccl', 'run', '-n', '2', 'typed.mts'], env);
    expect(output).toContain('rank 1 native');
  });

  test('base-comm works alone', async () => {
    const project = await withPackage('@hcomm/base-comm');
    expect(project.ourPackages()).toEqual(L3);
    expect(await project.run(['node', 'base-comm.mjs'])).toBe('11 22 33 over shared memory');
  });

  test('coll-comm-mgr works without ops', async () => {
    const project = await withPackage('@hcomm/coll-comm-mgr');
    expect(project.ourPackages()).toEqual(L2);
    expect(await project.run(['node', 'coll-comm-mgr.mjs'])).toBe('12 10 11');
  });

  describe('ops from a registry', () => {
    let project: Project;
    beforeAll(async () => void (project = await withPackage('@hccl/ops')));

    test('has Float16Array for its jobs on the newest Node only', async () => {
      const kind = await project.run(['node', '--print', 'typeof Float16Array']);
      expect(kind).toBe(node === '20' ? 'undefined' : 'function');
    });

    test('brings its peer', () => {
      expect(project.ourPackages()).toEqual(['@hccl/ops', ...L2]);
    });

    test.each(['process', 'worker'])(
      'runs in %s mode, with and without the addon',
      async (mode) => {
        expect(await project.launch('rank.mjs', mode)).toEqual(NATIVE);
        expect(await project.launch('rank.mjs', mode, { HCCL_NATIVE: '0' })).toEqual(TYPESCRIPT);
      },
    );

    test('runs in TypeScript where the addon does not load, or there is none', async () => {
      const addon = `node_modules/@hcomm/base-comm/prebuilds/linux-${process.arch}/hcomm.node`;
      const warned = (cause: string) => [0, 1].map(() => expect.stringContaining(cause));
      project.write(addon, 'for another system');
      expect(await project.launch('rank.mjs')).toEqual([...warned('did not load'), ...TYPESCRIPT]);
      rmSync(join(project.folder, addon));
      expect(await project.launch('rank.mjs')).toEqual([...warned('has none for'), ...TYPESCRIPT]);
    });
  });
});

describe("with a user's tools", () => {
  let project: Project;
  beforeAll(async () => {
    project = await Project.create(newFolder(), '20');
    await project.install(
      ...Object.values(tarballs),
      ...['@types/node@20', 'jest@30', 'webpack@5', 'webpack-cli@6'],
    );
  });

  test.each([
    ['node16', 'node16', false],
    ['node16', 'node16', true],
    ['preserve', 'bundler', false],
    ['preserve', 'bundler', true],
  ])(
    'tsc checks calls: module %s, resolution %s, skipLibCheck %s',
    async (module, moduleResolution, skipLibCheck) => {
      cpSync(join(import.meta.dirname, 'fixtures/types'), project.folder, { recursive: true });
      const imports = Object.keys(tarballs)
        // The frameworks' own declarations need `skipLibCheck`.
        .filter((name) => skipLibCheck || !['@hccl/tfjs', '@hccl/jax'].includes(name))
        .flatMap((name) => {
          const { exports } = manifestOf(join(project.folder, 'node_modules', name));
          const paths = Object.keys(exports).filter((path) => typeof exports[path] === 'object');
          return paths.map((path) => name + path.slice(1));
        })
        .map((entry, index) => `export * as entry${index} from '${entry}';\n`);
      for (const file of ['all.mts', 'all.cts']) project.write(file, imports.join(''));
      const compilerOptions = {
        module,
        moduleResolution,
        skipLibCheck,
        strict: true,
        target: 'es2022',
        types: ['node'],
      };
      const files = ['main.mts', 'all.mts', 'all.cts'];
      project.write('tsconfig.json', JSON.stringify({ compilerOptions, files }));
      expect(await project.bin('tsc', '--noEmit')).toBe('');
    },
  );

  test('Jest runs a job', async () => {
    const report = await project.bin('jest', '--json', '--testRegex=jest-job');
    expect(JSON.parse(report)).toMatchObject({ numPassedTests: 1 });
  });

  test.each([
    ['esbuild', './bundled.mjs --bundle --platform=node --format=esm --outfile=esbuild/main.mjs'],
    ['webpack', './bundled.mjs --mode production --target node -o webpack --fail-on-warnings'],
  ])('%s bundles a program, with hcomm left outside', async (bundler, flags) => {
    project.write(
      'bundled.mjs',
      `import { allGather, init } from '@hccl/ops';
      const comm = await init();
      console.log((await allGather(comm, Int32Array.of(comm.rank + 7))).join(' '));
      await comm.destroy();`,
    );
    await project.bin(bundler, ...flags.split(' '));
    const bundle = bundler === 'esbuild' ? 'esbuild/main.mjs' : 'webpack/main.js';
    expect(await project.launch(bundle)).toEqual(['7 8', '7 8']);
  });

  test.skipIf(process.arch !== 'x64')('arm64 ranks run a job natively, under qemu', async () => {
    const rank = join(project.folder, 'rank.mjs');
    const emulated = await installArm64Node(newFolder());
    const command = [...emulated, rank];
    const outputs = await runJob({
      hosts: [localHost],
      ranksPerHost: 2,
      command,
      timeoutMs: 600_000,
    });
    expect(outputs.map((output) => output.trim())).toEqual(NATIVE);
  });
});
