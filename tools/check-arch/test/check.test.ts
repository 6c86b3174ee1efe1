import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkArchitecture, readRules } from '../src/index.js';
import { checkArch, folderWith } from './support.js';

const rulesFile = join(import.meta.dirname, '../hccl.rules.json');
// These tests are about dependencies, so their workspaces have no snapshot and no diagram.
const rules = { ...readRules(rulesFile), acyclic: undefined, frozen: [], diagram: undefined };

/** A small workspace of our shape that breaks no rule. Nothing in it is built or installed. */
const SOUND = {
  'apps/cli/package.json': '{ "name": "@hccl/cli" }',
  'apps/cli/src/main.ts': `import '@hccl/legacy'; import '@hcomm/base-comm';`,
  'tools/build-config/package.json': '{ "name": "@hccl/build-config" }',
  'packages/plugin-api/src/index.ts': `
    export * from './common/error.js';
    export type * from './control-plane/graph.js';
    export * from './data-plane/program.js';
    export * from './plugin/plugin.js';`,
  'packages/plugin-api/src/common/error.ts': 'export class HcclError {}',
  'packages/plugin-api/src/control-plane/graph.ts': 'export interface RankGraph {}',
  'packages/plugin-api/src/data-plane/program.ts':
    'export const send = 1; export type Program = 1;',
  'packages/plugin-api/src/plugin/plugin.ts': `
    import type { RankGraph } from '../control-plane/graph.js';
    import type { Program } from '../data-plane/program.js';
    export type Plugin = [RankGraph, Program];`,
  'packages/base-comm/tsup.config.ts': `import '../../tools/build-config/src/library.js';`,
  'packages/base-comm/src/index.ts': `
    export * from './primitives/index.js';
    export { open } from './resource/channel.js';
    export { stride } from './primitives/engine.js';`,
  'packages/base-comm/src/common/alias.ts': `
    import { open } from '../resource/channel.js';
    export { open as connect };`,
  'packages/base-comm/src/common/helper.ts': `
    import { open } from '../resource/channel.js';
    export const reopen = () => open();`,
  'packages/base-comm/src/common/retry.ts': `
    import { reopen } from './helper.js';
    export const retry = () => reopen();`,
  'packages/base-comm/src/common/barrel.ts': `export * from './retry.js'; export const pure = 1;`,
  'packages/base-comm/src/primitives/pure.ts': `import { pure } from '../common/barrel.js';`,
  'packages/base-comm/tsconfig.json': '{ "extends": ["not-installed", "../../paths.json"], }',
  'paths.json': `{ "compilerOptions": { "paths": {
    "~ops/*": ["./packages/ops/src/*"], // a comment
    "~channel": ["./packages/base-comm/src/resource/channel.ts"] } } }`,
  'packages/base-comm/src/primitives/index.ts': `export { run } from './engine.js';`,
  'packages/base-comm/src/primitives/engine.ts': `
    import { HcclError, type Program, send } from '@hcomm/plugin-api';
    export const run = 1, stride = 2;`,
  'packages/base-comm/src/resource/channel.ts': `
    import { run } from '../primitives/index.js';
    export function open() {}`,
  'packages/coll-comm-mgr/src/index.ts': `import { open, run } from '@hcomm/base-comm';`,
  'packages/ops/package.json': JSON.stringify({
    dependencies: { '@hcomm/plugin-api': 'workspace:^', zod: '^4.0.0' },
    devDependencies: { '@hccl/build-config': 'workspace:*' },
    peerDependencies: { '@hcomm/coll-comm-mgr': 'workspace:>=0.0.0' },
  }),
  'packages/ops/src/index.ts': `
    // import '@hccl/legacy';
    const hint = "import '@hccl/legacy'";
    await import('@hcomm/coll-comm-mgr');`,
  'packages/legacy/src/index.ts': `import '@hccl/ops'; import '@hcomm/coll-comm-mgr';`,
};

const workspaceWith = (planted: Record<string, string>) =>
  folderWith({ 'check-arch.json': JSON.stringify(rules), ...SOUND, ...planted });

const manifest = (field: string, name: string, version = 'workspace:^') =>
  JSON.stringify({ [field]: { [name]: version } });

const PLANTED: Record<string, [file: string, text: string][]> = {
  layering: [
    ['base-comm/src/x.ts', `import { init } from '@hccl/ops';`],
    ['base-comm/src/x.ts', `import '@hcomm/coll-comm-mgr';`],
    ['base-comm/x.js', `import '@hccl/ops';`],
    ['base-comm/src/x.ts', `import type { Comm } from '@hcomm/coll-comm-mgr';`],
    ['base-comm/src/x.ts', `type Comm = import('@hcomm/coll-comm-mgr').Comm;`],
    ['base-comm/src/x.ts', `export * from '@hccl/ops/package.json';`],
    ['base-comm/src/x.ts', `import '../../ops/src/index.js';`],
    ['base-comm/src/x.ts', `import '../../ops/dist/index.js';`],
    ['base-comm/src/x.ts', `import '../../ops';`],
    ['base-comm/src/x.ts', `import '../../../node_modules/@hccl/ops/dist/index.js';`],
    ['base-comm/src/x.ts', 'export const f = () => import(`@hccl/ops`);'],
    ['base-comm/src/x.ts', `const scope = '@hccl'; await import(scope + '/ops');`],
    ['base-comm/src/x.ts', `createRequire(import.meta.url)('@hccl/ops');`],
    ['base-comm/src/x.ts', `const load = createRequire(import.meta.url); load('@hccl/ops');`],
    ['base-comm/src/x.ts', `let r; r ??= module.createRequire(url); r.resolve('@hccl/ops');`],
    ['base-comm/src/x.ts', `import { createRequire as c } from 'module'; c(url)('@hccl/ops');`],
    ['base-comm/src/x.ts', `import '~ops/index.js';`],
    ['base-comm/src/x.ts', `new Worker(new URL('../../ops/dist/index.js', import.meta.url));`],
    ['base-comm/src/x.ts', `/// <reference types="@hccl/ops" />`],
    ['base-comm/src/x.ts', `declare module '@hccl/ops' {}`],
    ['base-comm/src/x.ts', `import '@hcomm/ccu';`],
    ['base-comm/src/x.ts', `import '@hccl/cli';`],
    ['base-comm/src/x.ts', `import '@hccl/build-config';`],
    ['base-comm/src/x.cts', `import ops = require('@hccl/ops');`],
    ['base-comm/src/x.cjs', `require('@hccl/ops');`],
    ['base-comm/test/x.test.ts', `import '@hccl/ops';`],
    ['coll-comm-mgr/src/x.ts', `import '@hccl/ops';`],
    ['plugin-api/src/x.ts', `import '@hcomm/base-comm';`],
    ['virtual/src/x.ts', `import '@hcomm/coll-comm-mgr';`],
    ['base-comm/package.json', manifest('dependencies', '@hccl/ops')],
    ['base-comm/package.json', manifest('devDependencies', '@hccl/ops')],
    ['base-comm/package.json', manifest('peerDependencies', '@hcomm/coll-comm-mgr')],
    ['base-comm/package.json', manifest('optionalDependencies', '@hccl/ops')],
    ['base-comm/package.json', manifest('dependencies', 'alias', 'workspace:@hccl/ops@*')],
    ['base-comm/package.json', manifest('dependencies', 'alias', 'link:../ops')],
    ['base-comm/package.json', manifest('imports', '#ops', '@hccl/ops')],
    ['newcomer/package.json', '{ "name": "@hcomm/newcomer" }'],
  ],
  planes: [
    ['base-comm/src/primitives/x.ts', `import { open } from '../resource/channel.js';`],
    ['base-comm/src/primitives/x.ts', `import type { Config } from '../config-mgr/config.js';`],
    ['base-comm/src/primitives/x.ts', `import { open } from '../index.js';`],
    ['base-comm/src/primitives/x.ts', `import { connect } from '../common/alias.js';`],
    ['base-comm/src/primitives/x.ts', `import { reopen } from '../common/helper.js';`],
    ['base-comm/src/primitives/x.ts', `import { retry } from '../common/barrel.js';`],
    ['base-comm/src/primitives/x.ts', `import '../common/retry.js';`],
    ['base-comm/src/primitives/x.ts', `import { open } from '~channel';`],
    ['base-comm/src/primitives/x.ts', `import type { RankGraph as G } from '@hcomm/plugin-api';`],
    ['ops/src/op-common/template/x.ts', `import { send, RankGraph } from '@hcomm/plugin-api';`],
    ['ops/src/op-common/template/x.ts', `import * as api from '@hcomm/plugin-api';`],
    ['ops/src/op-common/template/x.ts', `type G = import('@hcomm/plugin-api').RankGraph;`],
    ['ops/src/op-common/template/x.ts', `await import('@hcomm/coll-comm-mgr');`],
    ['plugin-api/src/data-plane/x.ts', `export type * from '../control-plane/graph.js';`],
    ['plugin-api/src/control-plane/x.ts', `import '../data-plane/program.js';`],
    ['base-comm/src/resource/x.ts', `import { run } from '../primitives/engine.js';`],
    ['coll-comm-mgr/src/x.ts', `import { stride } from '@hcomm/base-comm';`],
    ['coll-comm-mgr/src/x.ts', `import '../../base-comm/src/primitives/engine.js';`],
  ],
  decoupling: [
    ['ops/src/x.ts', `import { plugin } from '@hcomm/coll-comm-mgr';`],
    ['ops/src/x.ts', `import type { Comm } from '@hcomm/coll-comm-mgr';`],
    ['ops/src/x.ts', `type Plugin = typeof import('@hcomm/coll-comm-mgr');`],
    ['ops/src/x.ts', `await import('../../coll-comm-mgr/src/index.js');`],
    ['ops/src/x.ts', `await import('@hcomm/base-comm');`],
    ['ops/package.json', manifest('dependencies', '@hcomm/coll-comm-mgr')],
  ],
  legacy: [
    ['ops/src/x.ts', `import '@hccl/legacy';`],
    ['coll-comm-mgr/src/x.ts', `await import('@hccl/legacy');`],
    ['virtual/src/x.ts', `import '../../legacy/src/index.js';`],
    ['ops/package.json', manifest('peerDependencies', '@hccl/legacy')],
  ],
};

test('a sound workspace passes', () => {
  expect(checkArchitecture(workspaceWith({}), rules).violations).toEqual([]);
});

describe.each(Object.keys(PLANTED))('%s', (constraint) => {
  test.each(PLANTED[constraint])('is broken in %s by %s', (path, text) => {
    const file = `packages/${path}`;
    const { violations } = checkArchitecture(workspaceWith({ [file]: `\n${text}` }), rules);
    const line = path.startsWith('newcomer') ? 1 : 2;
    expect(violations).toMatchObject([{ constraint, file, line }]);
  });
});

describe('the command', () => {
  test('fails with the place, the cause and the remedy', () => {
    const file = 'packages/base-comm/src/primitives/x.ts';
    const root = workspaceWith({ [file]: `import { RankGraph } from '@hcomm/plugin-api';` });
    const { status, stderr } = checkArch(root);
    expect(status).toBe(1);
    expect(stderr).toContain(
      `${file}:1 [planes] RankGraph leads to packages/plugin-api/src/control`,
    );
  });

  test('does not pass a folder in which it found nothing', () => {
    const { status, stderr } = checkArch(workspaceWith({}), '--rules', rulesFile, 'apps');
    expect([status, stderr]).toEqual([2, expect.stringContaining('Is it the root?')]);
  });
});

test('rules that allow a cycle are refused', () => {
  const text = readFileSync(rulesFile, 'utf8').replace('[]', '["@hccl/ops"]');
  const file = join(workspaceWith({ 'rules.json': text }), 'rules.json');
  expect(() => readRules(file)).toThrow('"@hccl/ops" is not a layer listed before this one');
});

test('an import that closes a cycle is found, also one of a type', () => {
  const acyclic = { ...rules, acyclic: readRules(rulesFile).acyclic };
  const files = {
    ...SOUND,
    'packages/virtual/src/a.ts': `import './b.js'; import './c.js'; export type A = 1;`,
    'packages/virtual/src/b.ts': `import './c.js';`,
    'packages/virtual/src/c.ts': '',
  };
  expect(checkArchitecture(folderWith(files), acyclic).violations).toEqual([]);
  const closed = { ...files, 'packages/virtual/src/c.ts': `\nimport type { A } from './a.js';` };
  expect(checkArchitecture(folderWith(closed), acyclic).violations).toEqual([
    {
      constraint: 'acyclic',
      file: 'packages/virtual/src/c.ts',
      line: 2,
      message: expect.stringMatching(/a\.ts → .*b\.ts → .*c\.ts → .*a\.ts\./),
    },
  ]);
});
