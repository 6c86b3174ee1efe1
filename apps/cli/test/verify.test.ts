import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { algorithmsOf, COLLECTIVES } from '@hccl/ops/plan';
import { describe, expect, it } from 'vitest';

const HCCL = join(import.meta.dirname, '../bin/hccl.js');
const SAMPLES = join(import.meta.dirname, 'fixtures/cluster-files/good');

function verify(line: string) {
  const args = [HCCL, 'verify', ...line.split(' ')];
  return spawnSync(process.execPath, args, { cwd: SAMPLES, encoding: 'utf8' });
}

describe('hccl verify', () => {
  it('proves every algorithm of every operator', () => {
    const { status, stdout, stderr } = verify('--json');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({
      version: 1,
      ok: true,
      operators: COLLECTIVES.map((operator) => ({ operator, algorithms: algorithmsOf(operator) })),
    });
    expect(report.clusters).toEqual(expect.arrayContaining(['1 rank', '17 ranks']));
  });

  it.each(readdirSync(SAMPLES).filter((name) => /^v2.*topo/.test(name)))('takes %s', (topo) => {
    const { stdout } = verify(`${topo.replace('.topo', '')} --topo ${topo} --operator all-reduce`);
    expect(stdout).toMatch(/^allReduce +\d+ calls {2}ok .*\bMesh\b.*\nVerified/);
  });

  it('says what one call runs, and why', () => {
    const { stdout } = verify('--ranks-per-host 2,2 --operator allReduce --count 65536 --print 3');
    expect(stdout).toContain('Algorithm: Hierarchical (each host reduces first');
    expect(stdout).toContain('Verified: 16 messages carry 1572864 bytes.');
    expect(stdout).toContain('rank 3: fp32, one pass, no scratch\nstep 0   send in[0..32768) to 2');
  });

  it('checks an algorithm only for the operators that have it', () => {
    const { operators } = JSON.parse(verify('--ranks-per-host 3,1 --algo leaders --json').stdout);
    expect(operators).toMatchObject(
      ['allReduce', 'barrier'].map((operator) => ({ operator, algorithms: ['Leaders'] })),
    );
  });

  it.each([
    ['--algo rng', 'expected one of MeshOneShot, Mesh'],
    ['-n 3 --algo AHC', 'needs several hosts'],
    ['--operator sum', 'expected one of allReduce'],
    ['--ranks-per-host 4,0', 'Expected ranks per host'],
    ['--count 4', '--count needs --operator'],
    ['reduce --operator gather', 'at most one operator'],
    ['--hosts 2 --ranks-per-host 1,2,3', 'lists 3'],
    ['-n 5000', 'takes up to'],
    ['missing.json', 'missing.json'],
  ])('refuses %s', (line, reason) => {
    const { status, stdout, stderr } = verify(line);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain(reason);
    expect(stderr).not.toContain('    at ');
  });
});
