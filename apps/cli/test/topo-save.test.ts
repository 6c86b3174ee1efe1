import { readFileSync, writeFileSync } from 'node:fs';
import { createCluster, outputsOf, runJob, whyNoCluster } from '@hccl/test-cluster';
import { readRankTable } from '@hcomm/coll-comm-mgr/rank-table';
import { expect, onTestFinished, test } from 'vitest';
import { hccl, here, useFolder } from './html/support.js';

const HCCL = [process.execPath, here('../../bin/hccl.js')];
const fresh = useFolder();

test.skipIf(whyNoCluster())(
  'the saved table starts the same job, and feeds the simulator',
  async () => {
    const cluster = await createCluster({ hosts: 2, planes: 2 });
    onTestFinished(() => cluster.destroy());
    const { hosts } = cluster;
    const path = fresh('table.json');
    const command = [...HCCL, 'topo', '--save', path, '--measure'];
    await runJob({ hosts, ranksPerHost: 2, command, env: { HCCL_SOCKET_IFNAME: 'plane' } });

    const { format, graph, links, notes } = readRankTable(path);
    expect([format, graph.instanceSizes(0), notes]).toEqual(['2.0', [2, 2], []]);
    expect(graph.endpoints(1, 3)).toMatchObject(
      hosts[1].addresses.map((address, plane) => ({ address, ports: [`plane${plane}`] })),
    );

    // With nothing but the table, both planes carry data.
    const before = await Promise.all([0, 1].map((plane) => hosts[1].traffic(plane)));
    const bench = [...HCCL, 'bench', 'all-reduce', '--bytes', '4M', '--iters', '1', '--json'];
    const [report] = await outputsOf(
      hosts.map((host, node) =>
        host.start(
          [...HCCL, 'run', '--rank-table', path, '--node-rank', `${node}`, '--no-labels', ...bench],
          {
            env: { HCCL_SECRET: 'a secret of this test' },
          },
        ),
      ),
    );
    expect(JSON.parse(report)).toMatchObject({ ranks: 4, wrong: 0 });
    for (const [plane, { sent }] of before.entries()) {
      expect((await hosts[1].traffic(plane)).sent - sent).toBeGreaterThan(2 ** 22);
    }

    const simulated = await hccl([
      'simulate',
      'all-reduce',
      path,
      '--bytes',
      '1M',
      '--json',
    ]).output();
    const { bytesPerSecond, latencySeconds } = links![1];
    expect(bytesPerSecond).toBeGreaterThan(0);
    expect(JSON.parse(simulated).links[1]).toMatchObject({
      ...{ bytesPerSecond, latencySeconds },
      ports: 'per-host',
    });
  },
);

test('one host needs no addresses, and a later version of our additions is refused', async () => {
  const path = fresh('table.json');
  expect(await hccl(['topo', '-n', '2', '--save', path]).output()).toContain('2 ranks on 1 host');
  const bench = [...HCCL, 'bench', 'barrier', '--iters', '1'];
  expect(await hccl(['run', '--rank-table', path, ...bench]).output()).toContain('2 ranks');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"version": 1', '"version": 2'));
  expect(() => readRankTable(path)).toThrow('hccl_links.version is 2');
});
