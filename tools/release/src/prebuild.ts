import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { installConda, run } from '@hccl/test-cluster';
import { type Architecture, ARCHITECTURES, GLIBC_FLOOR, whyNotPortable } from './portability.js';
import { ROOT } from './workspace.js';

const BASE_COMM = join(ROOT, 'packages/base-comm');

const TESTED = join(ROOT, '.cache/tested');
const PUBLISHED = ['linux-x64', 'linux-arm64', 'linuxmusl-x64', 'darwin-x64', 'darwin-arm64'];

/** Leaves in `@hcomm/base-comm` exactly the addons that the workflow's jobs have tested. */
export function takeTested(): void {
  const missing = PUBLISHED.filter((each) => !existsSync(join(TESTED, each, 'hcomm.node')));
  if (missing.length > 0) {
    throw new Error(
      `There is no tested addon for ${missing.join(', ')}. Download this commit's from its ` +
        `workflow run: gh run download RUN --dir ${TESTED}`,
    );
  }
  const prebuilds = join(BASE_COMM, 'prebuilds');
  rmSync(prebuilds, { recursive: true, force: true });
  for (const each of PUBLISHED)
    cpSync(join(TESTED, each), join(prebuilds, each), { recursive: true });
}

/** Puts addons for Linux into `@hcomm/base-comm`, or throws. */
export async function prebuild(
  architectures = Object.keys(ARCHITECTURES) as Architecture[],
): Promise<void> {
  for (const architecture of architectures) {
    const built = await buildPortable(architecture);
    const target = join(BASE_COMM, 'prebuilds', `linux-${architecture}`, 'hcomm.node');
    mkdirSync(dirname(target), { recursive: true });
    // A process that has the old addon mapped must keep it.
    copyFileSync(built, `${target}.new`);
    renameSync(`${target}.new`, target);
    // The next `npm run compile` then goes back to the system's compiler.
    rmSync(`${target}.sha256`, { force: true });
  }
}

/** The system's compiler would tie the addon to the system's glibc. conda-forge's has an old one. */
async function buildPortable(architecture: Architecture): Promise<string> {
  const { conda, triple } = ARCHITECTURES[architecture];
  const packages = [`gxx_impl_${conda}=14`, `sysroot_${conda}=${GLIBC_FLOOR}`];
  const prefix = await installConda(`g++-${architecture}`, packages);
  const tool = (name: string): string => join(prefix, 'bin', `${triple}-${name}`);
  const folder = join(ROOT, '.cache/prebuilds', architecture);
  const addon = join(folder, 'hcomm.node');

  // conda's own specs would write its folder into the addon, as a place to find libraries.
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'plain.specs'), await run([tool('g++'), '-dumpspecs']));
  const build = [process.execPath, join(BASE_COMM, 'native/build.js')];
  await run([...build, '--arch', architecture, '--out', addon], {
    cwd: folder,
    env: { CXX: tool('g++'), LDFLAGS: '-specs=plain.specs -Wl,--strip-debug' },
    timeoutMs: 900_000,
  });

  const reasons = await whyNotPortable(addon, architecture, tool('readelf'));
  if (reasons.length > 0) throw new Error(`${addon} cannot be published: ${reasons.join('; ')}.`);
  return addon;
}
