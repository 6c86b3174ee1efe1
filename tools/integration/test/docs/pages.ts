import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const REPOSITORY = join(import.meta.dirname, '../../../..');

export interface CodeBlock {
  /** The page, and the line of the opening fence. */
  readonly place: string;
  readonly language: string;
  readonly text: string;
  /** The file to save it as: from a first line `// NAME`, or from "`NAME`:" just before it. */
  readonly name: string | undefined;
}

export interface Page {
  readonly path: string;
  readonly blocks: readonly CodeBlock[];
  /** All that is outside the blocks. */
  readonly prose: string;
}

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;

export function parsePage(path: string, markdown: string): Page {
  const prose = markdown.replace(FENCED, '');
  if (/^[\s>]*(```|~~~)/m.test(prose)) {
    throw new Error(`${path}: a fence must be \`\`\` and a language, at the start of a line.`);
  }
  const blocks = [...markdown.matchAll(FENCED)].map(({ 1: language, 2: text, index }) => {
    const before = markdown.slice(0, index);
    const named =
      /^\/\/ ([\w.-]+\.[cm]?[jt]s)\n/.exec(text) ?? /`([\w./-]+\.(?:json|ts))`:\n\n$/.exec(before);
    return { place: `${path}:${before.split('\n').length}`, language, text, name: named?.[1] };
  });
  return { path, blocks, prose };
}

export const read = (path: string): string => readFileSync(join(REPOSITORY, path), 'utf8');
export const exists = (path: string): boolean => existsSync(join(REPOSITORY, path));
export const readPage = (path: string): Page => parsePage(path, read(path));

function entriesOf(folder: string, recursive = false): string[] {
  const names = readdirSync(join(REPOSITORY, folder), { recursive, encoding: 'utf8' });
  return names.map((name) => `${folder}/${name}`);
}

export const PACKAGES = ['packages', 'apps', 'tools']
  .flatMap((parent) => entriesOf(parent))
  .filter((folder) => exists(`${folder}/package.json`))
  .map((folder) => {
    const manifest = JSON.parse(read(`${folder}/package.json`));
    return { folder, name: manifest.name as string, published: !manifest.private, manifest };
  });

export const SOURCE_FILES = PACKAGES.flatMap(({ folder }) => [`${folder}/src`, `${folder}/native`])
  .filter(exists)
  .flatMap((folder) => entriesOf(folder, true))
  .filter((path) => /\.(ts|js|cc|h)$/.test(path));

const docs = entriesOf('docs', true).filter((path) => path.endsWith('.md'));
const isGenerated = (path: string) => path.startsWith('docs/api/');

/** The API reference. Its blocks are declarations, and the examples of `doc-comments.ts`. */
export const GENERATED_PAGES = docs.filter(isGenerated);

/** Every page that is written by hand. They are found, so that a new one is checked too. */
export const PAGES = [
  'README.md',
  ...docs.filter((path) => !isGenerated(path)),
  ...PACKAGES.map(({ folder }) => `${folder}/README.md`).filter(exists),
].map(readPage);
