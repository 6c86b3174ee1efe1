import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cpuQuotas } from '../src/bootstrap/cpu-quota.js';
import type { Member } from '../src/common/member.js';
import { oversubscribedKernels } from '../src/communicator/layout.js';

function coresUnder(cgroup: string, mountinfo: string, files: Record<string, string>): number[] {
  const root = mkdtempSync(join(tmpdir(), 'hccl-cgroup-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const all = { ...files, 'proc/self/cgroup': cgroup, 'proc/self/mountinfo': mountinfo };
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${text}\n`);
  }
  return Object.values(cpuQuotas(root));
}

const V2 = '30 24 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate';
const v1 = (top: string): string =>
  `36 30 0:32 ${top} /cg/cpuset rw - cgroup cgroup rw,cpuset\n` +
  `37 30 0:33 ${top} /cg/cpu rw master:9 - cgroup cgroup rw,cpu,cpuacct`;
const limit = (folder: string, quota: number) => ({
  [`${folder}/cpu.cfs_quota_us`]: `${quota}`,
  [`${folder}/cpu.cfs_period_us`]: '100000',
});

test('version 2: a limit counts at any level', () => {
  const files = { 'cg/pod/cpu.max': '150000 100000', 'cg/pod/app/cpu.max': 'max 100000' };
  expect(coresUnder('0::/pod/app', V2, files)).toEqual([1.5]);
  expect(coresUnder('0::/', V2, { 'cg/cpu.max': '50000 100000' })).toEqual([0.5]);
});

test("version 1: on the host's mount, and on a container's", () => {
  const groups = '3:cpuset:/other\n2:cpu,cpuacct:/docker/1\n0::/';
  const files = { ...limit('cg/cpu', -1), ...limit('cg/cpu/docker/1', 200_000) };
  expect(coresUnder(groups, v1('/'), files)).toEqual([2]);
  expect(coresUnder(groups, v1('/docker/1'), limit('cg/cpu', 300_000))).toEqual([3]);
});

test('missing and damaged files give no limit', () => {
  expect(cpuQuotas(join(tmpdir(), 'no-such-folder'))).toEqual({});
  for (const text of ['', 'x', '5', '5 0', '-5 -1']) {
    expect(coresUnder('0::/', V2, { 'cg/cpu.max': text })).toEqual([]);
  }
});

test('ranks outnumber cores if those of any one cgroup do', () => {
  const outnumber = (...quotas: Record<string, number>[]): boolean =>
    oversubscribedKernels(
      quotas.map(
        (each, rank) => ({ kernel: 'k', thread: `${rank}`, cpus: 'ff', cpuQuotas: each }) as Member,
      ),
    ).has('k');
  expect(outnumber({}, {})).toBe(false);
  expect(outnumber({ a: 2 }, { a: 2 })).toBe(false);
  expect(outnumber({ a: 1.5 }, { a: 1.5 })).toBe(true);
  expect(outnumber({ a: 1 }, { b: 1 })).toBe(false);
  expect(outnumber({ a: 1, pod: 1 }, { b: 1, pod: 1 })).toBe(true);
  expect(outnumber(...Array(9).fill({ a: 64 }))).toBe(true);
});
