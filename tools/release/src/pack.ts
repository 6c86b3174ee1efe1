import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { run } from '@hccl/test-cluster';
import { manifestOf, packageFolders, PNPM, ROOT } from './workspace.js';

/** The path of each package's tarball, by the package's name. */
export type Tarballs = Readonly<Record<string, string>>;

/** Packs every published package, as it is built now. */
export async function pack(destination: string): Promise<Tarballs> {
  const folder = resolve(destination);
  const published = packageFolders()
    .map((each) => manifestOf(join(ROOT, each)))
    .filter((manifest) => !manifest.private);
  mkdirSync(folder, { recursive: true });
  // Unlike npm, pnpm turns `workspace:` into ranges and adds the root's LICENSE.
  const filters = published.map(({ name }) => `--filter=${name}`);
  await run([...PNPM, ...filters, 'pack', '--pack-destination', folder], { cwd: ROOT });
  return Object.fromEntries(
    published.map(({ name, version }) => [
      name,
      join(folder, `${name.slice(1).replace('/', '-')}-${version}.tgz`),
    ]),
  );
}
