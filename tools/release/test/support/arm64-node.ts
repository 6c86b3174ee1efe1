import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installDebian, run } from '@hccl/test-cluster';

/** Unpacks Debian 13's arm64 Node.js 20 into `folder`, and gives the command that emulates it. */
export async function installArm64Node(folder: string): Promise<string[]> {
  await installDebian(['qemu-user'], ['/usr/bin/qemu-aarch64']);
  const format = ['--format', '$(REPO_URI)'];
  const [mirror] = (await run(['apt-get', 'indextargets', ...format, 'Label: Debian'])).split('\n');
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  writeFileSync(join(folder, 'sources.list'), `deb [signed-by=${keyring}] ${mirror} trixie main\n`);
  writeFileSync(join(folder, 'status'), '');
  for (const each of ['lists', 'archives'])
    mkdirSync(join(folder, each, 'partial'), { recursive: true });

  // This apt has a state of its own, so the system's is not touched.
  const apt = Object.entries({
    'APT::Architecture': 'arm64',
    'APT::Architectures': 'arm64',
    'Debug::NoLocking': '1',
    'Dir::Cache': folder,
    'Dir::Etc::SourceList': join(folder, 'sources.list'),
    'Dir::Etc::SourceParts': '-',
    'Dir::State::Lists': join(folder, 'lists'),
    'Dir::State::status': join(folder, 'status'),
  }).map(([name, value]) => `--option=${name}=${value}`);
  const download = ['install', '--yes', '--download-only', '--no-install-recommends', 'nodejs'];
  for (const args of [['update'], download])
    await run(['apt-get', ...apt, ...args], { timeoutMs: 600_000 });

  const root = join(folder, 'root');
  for (const file of readdirSync(join(folder, 'archives')).filter((name) =>
    name.endsWith('.deb'),
  )) {
    await run(['dpkg', '--extract', join(folder, 'archives', file), root]);
  }
  symlinkSync('usr/lib', join(root, 'lib'));
  return ['qemu-aarch64', '-L', root, join(root, 'usr/bin/node')];
}
