import { existsSync } from 'node:fs';
import { run } from '@hccl/test-cluster';

/** What Node.js 20 itself needs, so the addon loads wherever its official build does. */
export const GLIBC_FLOOR = '2.28';

export const ARCHITECTURES = {
  x64: { machine: 'X86-64', conda: 'linux-64', triple: 'x86_64-conda-linux-gnu' },
  arm64: { machine: 'AArch64', conda: 'linux-aarch64', triple: 'aarch64-conda-linux-gnu' },
} as const;

export type Architecture = keyof typeof ARCHITECTURES;

/** Why an addon must not be published for `architecture`. Empty if it may be. */
export async function whyNotPortable(
  addon: string,
  architecture: Architecture,
  readelf: string,
): Promise<string[]> {
  if (!existsSync(addon)) return ['it does not exist'];
  const headers = await run([readelf, '--file-header', '--dynamic', '--version-info', addon], {
    env: { LC_ALL: 'C' },
  });
  const [newest] = Array.from(headers.matchAll(/Name: GLIBC_([\d.]+)/g), ([, version]) => version)
    .filter((version) => compareVersions(version, GLIBC_FLOOR) > 0)
    .sort((a, b) => compareVersions(b, a));
  return [
    !headers.includes(ARCHITECTURES[architecture].machine) && `it is not built for ${architecture}`,
    newest !== undefined && `it needs glibc ${newest}, not ${GLIBC_FLOOR}`,
    headers.includes('libstdc++') && "it needs the system's libstdc++",
    /\((RPATH|RUNPATH)\)/.test(headers) && 'it looks for libraries in a folder of this machine',
  ].filter((reason) => reason !== false);
}

const compareVersions = (a: string, b: string): number =>
  a.localeCompare(b, 'en', { numeric: true });
