// Nothing here can run these builds. The GitHub workflow tests them on their own systems.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installConda, Running } from '@hccl/test-cluster';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE } from './support/build.js';

/** A thread of musl has a stack of 128 KiB. */
const STRICT = '-Werror -Wframe-larger-than=32768 -Wno-nullability-completeness';

test.each([
  { os: 'darwin', arch: 'arm64', target: 'aarch64-macos.11.0', at: 4, machine: 0x0100000c },
  { os: 'darwin', arch: 'x64', target: 'x86_64-macos.11.0', at: 4, machine: 0x01000007 },
  { os: 'linuxmusl', arch: 'x64', target: 'x86_64-linux-musl', at: 16, machine: 0x003e0003 },
])('the addon builds for $target without a warning', async ({ os, arch, target, at, machine }) => {
  const zig = join(await installConda('zig', ['zig=0.15']), 'bin', 'zig');
  const folder = mkdtempSync(join(tmpdir(), 'hcomm-cross-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, 'hcomm.node');
  // Without evex512, zig refuses the functions that ask for AVX-512.
  const cpu = arch === 'x64' ? '-mcpu=baseline+evex512' : '';
  const build = [process.execPath, join(PACKAGE, 'native', 'build.js')];
  const { code, stderr } = await new Running([...build, '--os', os, '--arch', arch, '--out', out], {
    env: { CXX: `${zig} c++ -target ${target} ${cpu} ${STRICT}` },
    timeoutMs: 850_000,
  }).done;
  expect(code, stderr).toBe(0);
  const addon = readFileSync(out);
  expect(addon.readUInt32LE(at)).toBe(machine);
  expect(addon.includes('napi_register_module_v1')).toBe(true);
  expect(addon.includes('memfd_create')).toBe(os !== 'darwin');
});
