import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';

const HCCL = join(import.meta.dirname, '../bin/hccl.js');
const SAMPLES = join(import.meta.dirname, 'fixtures/cluster-files');
const scratch = mkdtempSync(join(tmpdir(), 'hccl-topo-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function topo(args: string[], env: NodeJS.ProcessEnv = {}) {
  const options = { cwd: SAMPLES, env, encoding: 'utf8', maxBuffer: 2 ** 26 } as const;
  return spawnSync(process.execPath, [HCCL, 'topo', ...args], options);
}

function serverTable(serverIds: string[], perServer: number): string {
  const server_list = serverIds.map((server_id, server) => ({
    server_id,
    device: Array.from({ length: perServer }, (_, slot) => ({
      device_id: slot,
      rank_id: server * perServer + slot,
    })),
  }));
  const path = join(scratch, 'table.json');
  writeFileSync(path, JSON.stringify({ status: 'completed', version: '1.0', server_list }));
  return path;
}

describe('hccl topo', () => {
  it('prints a tree', () => {
    const { stdout, status } = topo([
      'good/v2-two-plane-clos.json',
      '--topo',
      'good/v2-two-plane-clos.topo.json',
    ]);
    expect(status).toBe(0);
    expect(stdout).toBe(`good/v2-two-plane-clos.json: rank table 2.0, 6 ranks, 2 layers
├─ layer 0: 3 instances, 3 mesh edges
│  ├─ board-0 (::1): ranks 0-1, 1D_MESH, 1 mesh edge, UB_CTP
│  ├─ board-1 (::1): ranks 2-3, 1D_MESH, 1 mesh edge, UB_CTP
│  └─ board-2 (::1): ranks 4-5, 1D_MESH, 1 mesh edge, UB_CTP
└─ layer 1: 1 instance
   └─ ranks 0-5, CLOS, UB_CTP
      ├─ fabric "plane0": ranks 0-5
      └─ fabric "plane1": ranks 0-5
`);
  });

  it('prints JSON, also for a group_list table', () => {
    expect(JSON.parse(topo(['good/group-list.json', '--json']).stdout)).toMatchObject({
      version: 1,
      ranks: 4,
      layers: [
        {
          id: 0,
          instances: [
            [0, 1],
            [2, 3],
          ],
          meshEdges: 2,
        },
        { id: 1, instances: [[0, 1, 2, 3]], meshEdges: 0 },
      ],
    });
  });

  it('lists endpoints when asked', () => {
    expect(topo(['good/root-info.json', '--endpoints']).stdout).toContain(
      'rank 2: IPV4 127.24.1.2, ROCE, HOST, plane plane0, port d2h',
    );
  });

  it('shows this host and its planes', () => {
    const { stdout } = topo(['-n', '4'], { HCCL_HOST_ID: 'here', HCCL_IF_IP: '127.0.0.5' });
    expect(stdout).toContain('here: ranks 0-3, FULL_MESH, 6 mesh edges');
    expect(stdout).toContain('plane 0: 127.0.0.5');
  });

  it('shows a topology file by itself', () => {
    const report = JSON.parse(topo(['--topo', 'good/v2-2d-mesh.topo.json', '--json']).stdout);
    expect(report).toMatchObject({ format: 'topology', ranks: 8, layers: [{ meshEdges: 16 }] });
  });

  it('shortens long lists unless --all is given', () => {
    const path = serverTable(
      Array.from({ length: 20 }, (_, server) => `n${server}`),
      2,
    );
    expect(topo([path]).stdout).toContain('4 more instances (--all)');
    expect(topo([path, '--all']).stdout).toContain('n19: ranks 38-39');
  });

  it('counts the edges of a huge mesh without visiting them', () => {
    const { layers } = JSON.parse(topo([serverTable(['one'], 65536), '--json']).stdout);
    expect(layers[0].meshEdges).toBe((65536 * 65535) / 2);
  });

  it('keeps a name from steering the terminal', () => {
    const name = 'a\n\u001b[2J\u009b\u{e0001}';
    const path = serverTable([name], 1);
    expect(topo([path]).stdout).toContain('a\\u000a\\u001b[2J\\u009b');
    const json = topo([path, '--json']).stdout;
    expect(json).toMatch(/^[ -~]+\n$/);
    expect(JSON.parse(json).members[0].serverId).toBe(name);
  });

  it.each([
    [['bad/rank-gap.json', '--json'], 'server_list[1].device[0].rank_id is "8"'],
    [['absent.json'], 'no such file'],
    [['--topo', 'good/v1-one-server.json'], 'is not a topology file'],
    [['good/v1-one-server.json', '-n', '2'], '--ranks is for this host'],
    [['-n', '0'], 'from 1 to 65536'],
  ])('fails on %j with one line', (args, message) => {
    const { status, stdout, stderr } = topo(args);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(/^hccl: .*\n$/);
    expect(stderr).toContain(message);
  });
});
