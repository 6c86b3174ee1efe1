import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { fillRoot } from './fill-root.js';
import { pack, type Tarballs } from './pack.js';
import type { Architecture } from './portability.js';
import { prebuild, takeTested } from './prebuild.js';
import { editManifest, packageFolders, ROOT } from './workspace.js';

async function withTarballs(use: (tarballs: Tarballs) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'hccl-pack-'));
  try {
    await use(await pack(folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function lint(tarballs: Tarballs): Promise<void> {
  const { lintTarball } = await import('./lint.js');
  for (const [name, path] of Object.entries(tarballs)) {
    const problems = await lintTarball(path);
    for (const problem of problems) console.error(`${name}: ${problem}`);
    if (problems.length > 0) process.exitCode = 1;
    else console.log(`${name}: ok`);
  }
}

const program = new Command('release');
program
  .command('prebuild')
  .description("build the addon that is published for this machine's kind of Linux")
  .action(() => prebuild([process.arch as Architecture]));
program
  .command('take-tested')
  .description("replace the addons by those that the workflow's jobs have tested")
  .action(takeTested);
program
  .command('pack')
  .description('prebuild, and write the tarballs of the published packages')
  .argument('[folder]', 'where to write them', 'tarballs')
  .action(async (folder: string) => {
    await prebuild();
    console.log(Object.values(await pack(folder)).join('\n'));
  });
program
  .command('lint')
  .description('check the tarballs with publint and arethetypeswrong')
  .action(() => withTarballs(lint));
program
  .command('version')
  .description('turn the changesets into versions and changelogs')
  .action(async () => (await import('./version.js')).version(process.cwd()));
program
  .command('name-repository')
  .description("write the repository into the manifests, where npm's provenance looks for it")
  .argument('<url>', 'such as git+https://github.com/OWNER/NAME.git')
  .action((url: string) => {
    for (const directory of packageFolders()) {
      editManifest(join(ROOT, directory), () => ({ repository: { type: 'git', url, directory } }));
    }
  });
program
  .command('fill-root')
  .description('put the packages into the root package, for an install from a git URL')
  .action(() => withTarballs(fillRoot));

try {
  await program.parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
