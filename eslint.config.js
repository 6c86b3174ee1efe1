import { readFileSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import boundaries from 'eslint-plugin-boundaries';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// The same rules as `npm run check:arch`, which also reads package.json and follows re-exports.
const architecture = JSON.parse(
  readFileSync(new URL('tools/check-arch/hccl.rules.json', import.meta.url), 'utf8'),
);

const inLayers = (types) => ({ element: { types } });
const inFiles = (path) => ({ file: { path } });

// The last policy that matches decides.
const layerPolicies = architecture.layers.flatMap(({ name, mayImport, mayLoad }) => [
  { from: inLayers(name), allow: { to: inLayers([name, ...mayImport]) } },
  ...(mayLoad ?? []).map((plugin) => ({
    from: inLayers(name),
    allow: { to: inLayers(plugin), dependency: { nodeKind: 'dynamic-import', source: plugin } },
  })),
]);
const planePolicies = architecture.boundaries
  .filter(({ constraint }) => constraint === 'planes')
  .flatMap(({ from, to, through, why }) => [
    { from: inFiles(from), disallow: { to: inFiles(to) }, message: why },
    ...(through ? [{ from: inFiles(from), allow: { to: inFiles(through) } }] : []),
  ]);

export default defineConfig(
  { ignores: ['**/dist/', '**/.turbo/', '**/.cache/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['{packages,apps,tools}/*/src/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    files: ['packages/*/src/**/*.ts'],
    plugins: { boundaries },
    settings: {
      'boundaries/root-path': import.meta.dirname,
      'boundaries/elements': [
        ...architecture.layers.map(({ name, folder }) => ({ type: name, pattern: folder })),
        { type: 'application or tool', pattern: ['apps/*', 'tools/*'] },
      ],
      'boundaries/files': [{ category: 'source', pattern: 'packages/*/src/**' }],
      // Without this map from package names to sources, an import by name would pass unseen.
      'import/resolver': { typescript: { project: `${import.meta.dirname}/tsconfig.json` } },
    },
    rules: {
      'boundaries/dependencies': [
        'error',
        {
          default: 'disallow',
          checkInternals: true,
          policies: [...layerPolicies, ...planePolicies],
        },
      ],
    },
  },
);
