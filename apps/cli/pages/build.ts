import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const OUT = 'dist/page';

/** Bundles the pages' script with its libraries, so that installing the command needs none of them. */
export async function buildPages(): Promise<void> {
  const { metafile } = await build({
    entryPoints: ['pages/page.ts', 'pages/page.css'],
    outdir: OUT,
    bundle: true,
    minify: true,
    target: 'es2022',
    legalComments: 'none',
    metafile: true,
  });
  const files = Object.keys(metafile.outputs[`${OUT}/page.js`].inputs);
  const folders = new Set(
    files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  writeFileSync(join(OUT, 'licences.txt'), [...folders].sort().map(noticeOf).join('\n\n'));
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  const { name, version } = JSON.parse(read('package.json')) as Record<string, string>;
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (licence) return `== ${name} ${version} ==\n\n${read(licence).trim()}`;
  throw new Error(`${name} has no licence file to put into the pages.`);
}
