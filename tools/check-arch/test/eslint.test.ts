import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import tsconfig from '../../../tsconfig.json' with { type: 'json' };
import rules from '../hccl.rules.json' with { type: 'json' };

const root = join(import.meta.dirname, '../../..');

// The repository's own configuration, less the type information that a planted file cannot have.
const eslint = new ESLint({
  cwd: root,
  overrideConfig: { languageOptions: { parserOptions: { project: false } } },
  ruleFilter: ({ ruleId }) => ruleId.startsWith('boundaries/'),
});

async function complaints(path: string, text: string) {
  const [{ messages }] = await eslint.lintText(text, { filePath: join(root, 'packages', path) });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['base-comm/src/x.ts', `import { init } from '@hccl/ops';`],
  ['base-comm/src/x.ts', `import type { Comm } from '@hcomm/coll-comm-mgr';`],
  ['base-comm/src/x.ts', `await import('@hcomm/coll-comm-mgr');`],
  ['base-comm/src/x.ts', `import '../../../apps/cli/src/main.js';`],
  ['coll-comm-mgr/src/x.ts', `export * from '../../ops/src/index.js';`],
  ['ops/src/x.ts', `import '@hcomm/coll-comm-mgr';`],
  ['plugin-api/src/data-plane/x.ts', `import '../control-plane/rank-graph.js';`],
  ['base-comm/src/primitives/x.ts', `import '../resource/channel.js';`],
  ['base-comm/src/resource/x.ts', `import '../primitives/comm-engine.js';`],
  ['ops/src/x.ts', `import '@hccl/legacy';`],
])('lint refuses in %s: %s', async (path, text) => {
  expect(await complaints(path, text)).toEqual(['boundaries/dependencies']);
});

test.each([
  ['coll-comm-mgr/src/x.ts', `import '@hcomm/base-comm'; import 'node:fs';`],
  ['ops/src/x.ts', `await import('@hcomm/coll-comm-mgr');`],
  ['plugin-api/src/data-plane/x.ts', `import '../common/error.js';`],
  ['base-comm/src/resource/x.ts', `import '../primitives/index.js';`],
])('lint allows in %s: %s', async (path, text) => {
  expect(await complaints(path, text)).toEqual([]);
});

test('tsconfig.json maps every layer to its source, or lint would not see imports of it', () => {
  for (const { name, folder } of rules.layers) {
    if (!existsSync(join(root, folder))) continue;
    expect(tsconfig.compilerOptions.paths).toHaveProperty([name], [`./${folder}/src/index.ts`]);
  }
});
