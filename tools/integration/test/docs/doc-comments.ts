import { join } from 'node:path';
import {
  type CodeBlock,
  PACKAGES,
  type Page,
  parsePage,
  read,
  REPOSITORY,
  SOURCE_FILES,
} from './pages.js';

type Entries = { specifier: string; names: string[] }[];

function entriesOf({ folder, name, manifest }: (typeof PACKAGES)[number]): Promise<Entries> {
  const paths = Object.keys(manifest.exports).filter((path) => manifest.exports[path].import);
  return Promise.all(
    paths.map(async (path) => ({
      specifier: join(name, path),
      names: Object.keys(
        await import(join(REPOSITORY, folder, manifest.exports[path].import.default)),
      ),
    })),
  );
}

/** An example may leave its import out. It gets the entry point that has most of what it calls. */
function withImport(block: CodeBlock, entries: Entries): CodeBlock {
  if (/^import /m.test(block.text)) return block;
  const words = new Set(block.text.match(/\w+(?=\()/g));
  const [{ specifier, used }] = entries
    .map(({ specifier, names }) => ({ specifier, used: names.filter((name) => words.has(name)) }))
    .sort((a, b) => b.used.length - a.used.length);
  return { ...block, text: `import { ${used.join(', ')} } from '${specifier}'; ${block.text}` };
}

/** The examples in doc comments, which the API reference shows. Each file is taken as a page. */
export async function docComments(): Promise<Page[]> {
  const pages: Page[] = [];
  for (const path of SOURCE_FILES) {
    const source = read(path);
    if (!source.includes('@example')) continue;
    const comments = source.split('\n').map((line) => /^ +\* ?(.*)/.exec(line)?.[1] ?? '');
    const page = parsePage(path, comments.join('\n'));
    const entries = await entriesOf(PACKAGES.find(({ folder }) => path.startsWith(`${folder}/`))!);
    pages.push({ ...page, blocks: page.blocks.map((block) => withImport(block, entries)) });
  }
  return pages;
}
