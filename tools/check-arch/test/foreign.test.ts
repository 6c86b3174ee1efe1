// The package as another project uses it, starting from the README's example.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeDiagram } from '../src/diagram.js';
import { checkArchitecture, drawLayers, readRules } from '../src/index.js';
import { checkArch, folderWith } from './support.js';

const readme = readFileSync(join(import.meta.dirname, '../README.md'), 'utf8');
const blocks = readme.matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)```/gms);
const SHOP = Object.fromEntries([...blocks].map(([, file, text]) => [file, text]));
const RULES = JSON.parse(SHOP['check-arch.json']);
const [core, web] = RULES.layers;

const rulesOf = (json: unknown) =>
  readRules(join(folderWith({ 'rules.json': JSON.stringify(json) }), 'rules.json'));

test('the example of the README prints what it says, and passes once it is mended', () => {
  const root = folderWith(SHOP);
  const stderr = /```text\n(.*?)```/s.exec(readme)![1];
  expect(checkArch(root, '--draw')).toMatchObject({ status: 1, stderr });
  writeFileSync(join(root, 'packages/core/src/index.ts'), '');
  expect(checkArch(root)).toMatchObject({ status: 0, stdout: expect.stringContaining('2 files') });
});

test.each([
  [null, 'holds no JSON object'],
  [{ version: 2, other: 1 }, 'has version 2, but this release reads version 1. Upgrade'],
  [{ ...RULES, version: undefined }, 'at version'],
  [{ ...RULES, boundary: [] }, 'Unrecognized key: "boundary"'],
  [{ ...RULES, layers: [core, core] }, 'An earlier layer has this name or folder'],
  [{ ...RULES, layered: ['packages\\*'] }, 'forward slashes'],
  [{ ...RULES, diagram: '../x.md' }, 'inside the root'],
])('bad rules are refused (%#)', (json, message) => {
  expect(() => rulesOf(json)).toThrow(message);
});

test('a folder may be spelled with dots and slashes', () => {
  expect(rulesOf({ ...RULES, layers: [{ ...core, folder: './packages/core/' }, web] })).toEqual(
    rulesOf(RULES),
  );
});

describe('the diagram', () => {
  const app = { name: 'app', label: '"top"', folder: 'app', mayImport: [core.name, web.name] };

  test('leaves out implied arrows, and keeps names as text', () => {
    const plugged = { name: 'host', folder: 'host', mayImport: [], mayLoad: [web.name] };
    const lines = drawLayers(rulesOf({ ...RULES, layers: [core, web, app, plugged] })).split('\n');
    expect(lines.filter((line) => line.includes('->'))).toEqual([
      '  layer3 -. "import() at run time" .-> layer1',
      '  layer2 --> layer1',
      '  layer1 --> layer0',
    ]);
    expect(lines).toContain('  layer2["#34;top#34; app"]');
  });

  test('fails the check while it is missing or stale, and is redrawn where it stands', () => {
    const before = '# Shop\n\n```mermaid\nflowchart LR\n```\n';
    const root = folderWith({ 'packages/web/src/index.ts': '', 'ARCHITECTURE.md': before });
    const page = join(root, 'ARCHITECTURE.md');
    const [old, grown] = [rulesOf(RULES), rulesOf({ ...RULES, layers: [core, web, app] })];
    const found = (rules) => checkArchitecture(root, rules).violations;
    expect(found(old)).toMatchObject([{ constraint: 'diagram', line: 1 }]);
    writeDiagram(root, old);
    writeFileSync(page, 'The end.\n', { flag: 'a' });
    expect(found(old)).toEqual([]);
    expect(found(grown)).toMatchObject([{ constraint: 'diagram', line: 8 }]);
    writeDiagram(root, grown);
    expect(found(grown)).toEqual([]);
    expect(readFileSync(page, 'utf8')).toBe(
      `${before}\n\`\`\`mermaid\n${drawLayers(grown)}\`\`\`\nThe end.\n`,
    );
  });
});

describe('a project with JSX', () => {
  const files = {
    'packages/core/src/index.ts': `export * from './parts';`,
    'packages/core/src/parts/index.tsx': `export { query } from '../sql/query.js';`,
    'packages/core/src/sql/query.tsx': 'export const query = (): number => 1;',
    'packages/web/src/views/cart.jsx': `import { query } from '@shop/core'; <p>{query()}</p>;`,
  };
  const rulesFrom = (from: string) => ({
    ...RULES,
    diagram: undefined,
    boundaries: [{ constraint: 'ui', why: 'No SQL.', from: [from], to: ['packages/core/src/sql'] }],
  });

  test('has its re-exports followed, into a boundary that is given by folders', () => {
    const rules = rulesOf(rulesFrom('packages/web/src/views'));
    expect(checkArchitecture(folderWith(files), rules).violations).toMatchObject([
      { message: 'query leads to packages/core/src/sql/query.tsx: No SQL.' },
    ]);
  });

  test('is told of a boundary that holds for no file', () => {
    const rules = rulesOf(rulesFrom('packages/wbe/**'));
    expect(() => checkArchitecture(folderWith(files), rules)).toThrow('matches packages/wbe/**');
  });

  test('gets its diagram and snapshot in folders that do not exist yet', () => {
    const frozen = [{ entry: 'packages/core/src/index.ts', snapshot: 'api/core.txt' }];
    const rules = JSON.stringify({ ...RULES, frozen, diagram: 'docs/layers.md' });
    const root = folderWith({ ...files, 'check-arch.json': rules });
    expect(checkArch(root, '--draw', '--freeze')).toMatchObject({ status: 0 });
    expect(readFileSync(join(root, 'api/core.txt'), 'utf8')).toContain('query: () => number');
  });
});
