import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { run } from '@hccl/test-cluster';
import type { Tarballs } from './pack.js';
import { manifestOf, NPM, ROOT } from './workspace.js';

const FOLDER = join(ROOT, 'tools/release/root');

/** The root exports what `@hccl/ops` does, under the same paths, and these. */
const OTHER_ENTRIES: Record<string, string> = {
  './legacy': '@hccl/legacy',
  './tfjs': '@hccl/tfjs',
  './jax': '@hccl/jax',
  './webgpu': '@hccl/webgpu',
};

const TOOLS = ['@hccl/check-arch', '@hcomm/plugin-contract'];

/** npm installs one package from a git URL. So the root carries the others, and re-exports them. */
export async function fillRoot(tarballs: Tarballs): Promise<void> {
  const carried = Object.keys(tarballs).filter((name) => !TOOLS.includes(name));
  const install = [...NPM, 'install', '--prefix', FOLDER, '--no-save', '--ignore-scripts'];
  await run([...install, '--global=false', ...carried.map((name) => tarballs[name])], {
    timeoutMs: 600_000,
  });

  for (const [path, entry] of Object.entries(manifestOf(ROOT).exports)) {
    if (typeof entry === 'string') continue;
    const source = OTHER_ENTRIES[path] ?? `@hccl/ops${path.slice(1)}`;
    const files = entry as Record<'import' | 'require', string>;
    const reexport = `export * from '${source}';\n`;
    mkdirSync(dirname(join(ROOT, files.import)), { recursive: true });
    for (const [file, text] of [
      [files.import, reexport],
      [files.import.replace(/js$/, 'd.ts'), reexport],
      [files.require, `module.exports = require('${source}');\n`],
      [files.require.replace(/cjs$/, 'd.cts'), reexport],
    ]) {
      writeFileSync(join(ROOT, file), text);
    }
  }
}
