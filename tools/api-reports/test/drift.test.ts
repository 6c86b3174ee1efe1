// The command in a small monorepo: a library with three entry points, and a program that uses it.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Outcome, Running } from '@hccl/test-cluster';
import { afterAll, beforeAll, expect, test } from 'vitest';

const CLI = join(import.meta.dirname, '../dist/cli.js');
const compilerOptions = { strict: true, module: 'preserve', lib: ['ES2022'], types: [] };
const paths = {
  '@shop/core': ['./packages/core/src/index.ts'],
  '@shop/core/internal': ['./packages/core/src/internal.ts'],
};

const SHOP = {
  'tsconfig.base.json': JSON.stringify({ compilerOptions }),
  'tsconfig.json': JSON.stringify({ extends: './tsconfig.base.json', compilerOptions: { paths } }),
  'packages/core/package.json': JSON.stringify({
    name: '@shop/core',
    exports: { '.': '', './tax': '', './internal': '', './package.json': '' },
  }),
  'packages/core/src/index.ts': `
    /** What a thing costs. */
    export interface Price { cents: number }`,
  'packages/core/src/tax.ts': `
    import type { Price } from './index.js';
    /** Adds the tax. */
    export const gross = (net: Price): number => net.cents * 1.2;`,
  'packages/core/src/internal.ts': 'export interface Ledger { total: number }',
  'apps/till/package.json': JSON.stringify({
    name: '@shop/till',
    exports: { '.': '' },
    bin: { till: 'till.js' },
    dependencies: { '@shop/core': '*' },
  }),
  'apps/till/src/index.ts': `
    import type { Price } from '@shop/core';
    /** Takes the money. */
    export function pay(price: Price): void {}`,
  'apps/till/till.js': `
    console.log(process.argv[2] === 'open'
      ? 'Usage: till open\\n\\n  --drawer <n>  which one'
      : 'Usage: till\\n\\nCommands:\\n  open  starts the day');`,
  'tools/private/package.json': JSON.stringify({
    name: 'tool',
    private: true,
    exports: { '.': '' },
  }),
};

const root = mkdtempSync(join(tmpdir(), 'api-reports-'));
const read = (file: string): string => readFileSync(join(root, file), 'utf8');
const edit = (file: string, from: string | RegExp, to: string): void =>
  writeFileSync(join(root, file), read(file).replace(from, to));
const api = (...args: string[]): Promise<Outcome> =>
  new Running([process.execPath, CLI, ...args], { cwd: root }).done;

beforeAll(async () => {
  for (const [file, text] of Object.entries(SHOP)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  expect(await api()).toMatchObject({ code: 0, stderr: '' });
});
afterAll(() => rmSync(root, { recursive: true }));

test('the reference links types across pages, and names nothing of this machine', () => {
  const page = read('docs/api/shop-till.md');
  expect(page).toContain('Takes the money.');
  expect(page).toContain('(shop-core.md#api-price)');
  expect(read('docs/api/shop-core.md')).toContain('<a id="api-price">');
  expect(page).not.toContain(root);
  expect(read('docs/api/README.md')).not.toMatch(/core\/internal|`tool`/);
});

test('the check fails on each drift and on a flawed surface, and writes nothing', async () => {
  const report = read('packages/core/api/shop-core.api.md');
  edit('packages/core/src/index.ts', 'cents: number', 'cents: bigint');
  edit('packages/core/src/internal.ts', 'total', 'sum');
  edit('packages/core/src/tax.ts', 'Adds the tax.', 'Adds a fifth.');
  edit('apps/till/till.js', '--drawer', '--tray');
  edit(
    'apps/till/src/index.ts',
    /$/,
    `
    import type { Ledger } from '@shop/core/internal';
    interface Receipt { text: string }
    export declare function print(ledger: Ledger): Receipt;`,
  );
  writeFileSync(join(root, 'docs/api/gone.md'), '');

  const { code, stderr } = await api('--check');
  expect(code).toBe(1);
  for (const finding of [
    /shop-core.api.md is out of date:[^]*- +cents: number;\n\+ +cents: bigint;/,
    /shop-core-internal.api.md is out of date:[^]*\+ +sum: number;/,
    /docs\/api\/shop-core-tax.md is out of date:[^]*\+Adds a fifth./,
    /till-command.api.md is out of date:[^]*\+ +--tray <n>/,
    'docs/api/gone.md describes what is no longer published',
    'apps/till/src/index.ts: @shop/till uses Receipt, which @shop/till does not export.',
    '@shop/till uses Ledger from @shop/core/internal.',
    'apps/till/src/index.ts: print of @shop/till has no doc comment.',
  ]) {
    expect(stderr).toMatch(finding);
  }
  expect(stderr).not.toContain('shop-core-tax.api.md');
  expect(read('packages/core/api/shop-core.api.md')).toBe(report);
});

test('drift alone fails the check, until an update mends it', async () => {
  writeFileSync(join(root, 'apps/till/src/index.ts'), SHOP['apps/till/src/index.ts']);
  edit('packages/core/api/shop-core.api.md', 'Price', 'Cost');
  expect(await api('--check')).toMatchObject({ code: 1 });
  expect(await api()).toMatchObject({ code: 0 });
  expect(read('packages/core/api/shop-core.api.md')).toMatch(/Price {\n.*\n +cents: bigint/);
  expect(existsSync(join(root, 'docs/api/gone.md'))).toBe(false);
});
