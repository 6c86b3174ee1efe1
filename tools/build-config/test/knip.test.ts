// Our configuration of knip, in a monorepo of one package.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const REPOSITORY = join(import.meta.dirname, '../../..');
const manifest = (fields: object): string => JSON.stringify({ type: 'module', ...fields });

const ALIVE = {
  'knip.config.ts': readFileSync(join(REPOSITORY, 'knip.config.ts'), 'utf8'),
  'package.json': manifest({ workspaces: ['packages/*'], devDependencies: { vitest: '*' } }),
  'packages/shop/package.json': manifest({ name: 'shop' }),
  'packages/shop/tsup.config.ts': `export default { entry: ['src/index.ts'] };`,
  'packages/shop/src/index.ts': `export { price } from './price.js';`,
  'packages/shop/src/price.ts': 'export const price = 1;',
  'packages/shop/test/price.test.ts': `import 'vitest';`,
};

function knip(changes: Record<string, string>, ...args: string[]) {
  const root = mkdtempSync(join(tmpdir(), 'knip-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries({ ...ALIVE, ...changes })) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  const command = join(REPOSITORY, 'node_modules/knip/bin/knip.js');
  const checks = ['--include', 'files,exports,dependencies', '--no-config-hints'];
  return spawnSync(process.execPath, [command, ...checks, ...args], {
    cwd: root,
    encoding: 'utf8',
  });
}

test('a dead file, export or dependency fails the check', () => {
  const { status, stdout } = knip({
    'packages/shop/package.json': manifest({ name: 'shop', dependencies: { 'left-pad': '*' } }),
    'packages/shop/src/price.ts': 'export const price = 1, discount = 2;',
    'packages/shop/src/orphan.ts': '',
  });
  expect(status).toBe(1);
  for (const dead of ['left-pad', 'discount', 'orphan.ts']) expect(stdout).toContain(dead);
});

test('an export that only a test uses fails the second run', () => {
  const tested = {
    'packages/shop/src/price.ts': 'export const price = 1, discount = 2;',
    'packages/shop/test/price.test.ts': `import 'vitest'; import { discount } from '../src/price.js'; discount;`,
  };
  expect(knip(tested)).toMatchObject({ status: 0 });
  expect(knip(tested, '--production')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('discount'),
  });
});
