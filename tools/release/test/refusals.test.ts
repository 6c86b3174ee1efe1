import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '@hccl/test-cluster';
import { expect, test } from 'vitest';
import { lintTarball } from '../src/lint.js';
import { whyNotPortable } from '../src/portability.js';
import { scratchFolders } from './support/scratch.js';

const newFolder = scratchFolders();

test('a tarball with a missing file, wrong types and no licence is refused', async () => {
  const cwd = newFolder();
  const exports = {
    '.': { types: './index.d.ts', import: './index.js', require: './index.cjs' },
    './lost': './lost.js',
  };
  const files = {
    'package.json': JSON.stringify({ name: 'flawed', version: '1.0.0', type: 'module', exports }),
    'index.d.ts': 'export declare const a: number;',
    'index.js': 'export const a = 1;',
    'index.cjs': 'exports.a = 1;',
    'README.md': '# flawed',
  };
  mkdirSync(join(cwd, 'package'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, 'package', name), text);
  await run(['tar', '-czf', 'flawed.tgz', 'package'], { cwd });

  const problems = (await lintTarball(join(cwd, 'flawed.tgz'))).join('\n');
  expect(problems).toMatch(/publint: .*lost\.js/);
  expect(problems).toMatch(/arethetypeswrong: .*FalseESM/);
  expect(problems).toContain('no LICENSE');
});

test.skipIf(process.platform !== 'linux')(
  'an addon that is missing or tied to this machine is refused',
  async () => {
    const cwd = newFolder();
    const addon = join(cwd, 'hcomm.node');
    const foreign = process.arch === 'x64' ? 'arm64' : 'x64';
    expect(await whyNotPortable(addon, foreign, 'readelf')).toEqual(['it does not exist']);

    // glibc has had gettid since 2.30.
    const source = '#include <unistd.h>\nint* thread() { return new int(gettid()); }\n';
    writeFileSync(join(cwd, 'tied.cc'), source);
    await run(['c++', '-shared', '-fPIC', `-Wl,-rpath,${cwd}`, 'tied.cc', '-o', addon], { cwd });
    expect(await whyNotPortable(addon, foreign, 'readelf')).toEqual([
      `it is not built for ${foreign}`,
      'it needs glibc 2.30, not 2.28',
      "it needs the system's libstdc++",
      'it looks for libraries in a folder of this machine',
    ]);
  },
);
