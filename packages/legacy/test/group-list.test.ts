import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRankTable } from '@hcomm/coll-comm-mgr/rank-table';
import { afterAll, describe, expect, it } from 'vitest';
import { readAnyRankTable } from '../src/index.js';
import { withServerList } from '../src/rank-table/server-list.js';

const folder = mkdtempSync(join(tmpdir(), 'hccl-group-list-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(table: object) {
  writeFileSync(join(folder, 'table.json'), JSON.stringify(table));
  return readAnyRankTable(join(folder, 'table.json'));
}

const seats = (table: object): string[] =>
  read(table).ranks.map(({ serverId, deviceId }) => `${serverId}/${deviceId}`);

const table = (groups: object[], more: object = {}) => ({
  status: 'completed',
  group_count: `${groups.length}`,
  group_list: groups,
  ...more,
});

describe('the cloud dialect', () => {
  const pod = (name: string, server: string, ids: number[], more: object = {}) => ({
    pod_name: name,
    server_id: server,
    devices: ids.map((id) => ({ device_id: `${id}`, device_ip: '' })),
    ...more,
  });
  const group = (pods: ReturnType<typeof pod>[], more: object = {}) => ({
    instance_count: `${pods.length}`,
    device_count: `${pods.flatMap(({ devices }) => devices).length}`,
    instance_list: pods,
    ...more,
  });
  const addressed = (ip: string) => ({ devices: [{ device_id: '0', device_ip: ip }] });
  const noIp = { devices: [{ device_id: '3' }] };
  const [a, b] = [pod('a', 'n1', [0]), pod('b', 'n2', [0])];

  it('reaches hcomm as the same cluster once it is ready, and leaves no file', async () => {
    const path = join(folder, 'late.json');
    const pods = [
      pod('b', 'n2', [0], addressed('192.0.2.2')),
      pod('a', 'n1', [0], addressed('192.0.2.1')),
    ];
    writeFileSync(path, '{"status": "initializing"}');
    const converting = withServerList(path, async (file) => ({ file, read: readRankTable(file) }));
    writeFileSync(path, JSON.stringify(table([group(pods)])));
    const { file, read } = await converting;
    const { ranks, fingerprint } = readAnyRankTable(path);
    expect(read).toMatchObject({ format: '1.0', ranks, fingerprint });
    expect(existsSync(file)).toBe(false);
  });

  it('merges groups and deals ranks by server in byte order, then by device', () => {
    const merged = table([
      group([pod('a', 'n9', [7, 2]), pod('b', '😀', [0])], { group_name: '' }),
      group([pod('c', 'n10', [1]), pod('d', 'n9', [4]), pod('e', 'ｎ', [0])], { group_name: 'g' }),
    ]);
    expect(seats(merged)).toEqual(['n10/1', 'n9/2', 'n9/4', 'n9/7', 'ｎ/0', '😀/0']);
    expect(read(merged).graph.instances(0)).toEqual([[0], [1, 2, 3], [4], [5]]);
  });

  it('lets a lone instance leave out device_ip', () => {
    expect(seats(table([group([pod('a', 'n1', [3], noIp)])]))).toEqual(['n1/3']);
  });

  it('gives the fingerprint of the same cluster as a server_list', () => {
    const ips = ['127.0.0.1', '127.0.0.2'];
    const old = table([
      group([
        { ...b, ...addressed(ips[1]) },
        { ...a, ...addressed(ips[0]) },
      ]),
    ]);
    const server_list = ips.map((device_ip, rank) => ({
      server_id: `n${rank + 1}`,
      device: [{ rank_id: rank, device_id: 0, device_ip }],
    }));
    const current = { status: 'completed', version: '1.0', server_list };
    expect(read(old).fingerprint).toBe(read(current).fingerprint);
  });

  it.each([
    ['the table is not ready', table([], { status: 'initializing' })],
    ['status is missing', table([group([a])], { status: undefined })],
    ['group_count is "2"; expected 1', table([group([a])], { group_count: '2' })],
    [
      'group_list[0].instance_count is "3"; expected 1',
      table([group([a], { instance_count: '3' })]),
    ],
    ['device_count is missing; expected 2', table([group([a, b], { device_count: undefined })])],
    [
      'group_list[0].group_name also has "g"',
      table([a, b].map((one) => group([one], { group_name: 'g' }))),
    ],
    ['pod_name also has "a"', table([group([a]), group([pod('a', 'n2', [0])])])],
    ['device_id is "8"; expected an integer from 0 to 7', table([group([pod('a', 'n1', [8])])])],
    ['unique in its server', table([group([a, pod('b', 'n1', [0])])])],
    [
      'instance_list[1].devices[0].device_ip is missing',
      table([group([a, pod('b', 'n2', [3], noIp)])]),
    ],
    [
      'device_ip also has "::1"',
      table([group([a, b].map((one) => ({ ...one, ...addressed('::1') })))]),
    ],
  ])('says: %s', (message, bad) => {
    expect(() => read(bad)).toThrow(message);
  });
});

describe('the lab dialect', () => {
  const instance = (rank: number, server: string, id: number) => ({
    rank_id: `${rank}`,
    server_id: server,
    devices: [{ device_id: `${id}`, device_ip: '' }],
  });
  const four = [
    instance(3, 'a', 0),
    instance(0, 'b', 15),
    instance(2, 'a', 1),
    instance(1, 'b', 1),
  ];
  const lab = (instances: ReturnType<typeof instance>[], more: object = {}, top: object = {}) => {
    const counts = {
      instance_count: instances.length,
      device_num: instances.length,
      server_num: new Set(instances.map((one) => one.server_id)).size,
    };
    const mode = { deploy_mode: 'lab', para_plane_nic_location: 'device', board_id: '0x0000' };
    return table([{ ...counts, instance_list: instances, ...more }], { ...mode, ...top });
  };

  it('takes the ranks that are written', () => {
    expect(seats(lab(four))).toEqual(['b/15', 'b/1', 'a/1', 'a/0']);
  });

  it.each([
    ['para_plane_nic_location is "host"', lab(four, {}, { para_plane_nic_location: 'host' })],
    ['device_num is 5; expected 4', lab(four, { device_num: 5 })],
    ['server_num is 1; expected 2', lab(four, { server_num: 1 })],
    ['1, 2, 4, 8 or 16 times server_num', lab(four.slice(1))],
    ['rank_id also has 0', lab([instance(0, 'a', 0), instance(0, 'a', 1)])],
    [
      'devices is a list of 2',
      lab([{ ...four[1], devices: [...four[0].devices, ...four[1].devices] }]),
    ],
  ])('says: %s', (message, bad) => {
    expect(() => read(bad)).toThrow(message);
  });
});

it('works from CommonJS, with every library that the reader needs', () => {
  const built: typeof import('../src/index.js') = createRequire(import.meta.url)(
    '../dist/index.cjs',
  );
  const path = join(folder, 'commented.json');
  writeFileSync(path, Buffer.from('\uFEFF{"status": "initializing"} // soon', 'utf16le'));
  expect(() => built.readAnyRankTable(path)).toThrow(/not ready/);
  writeFileSync(path, '{"status": "completed",}');
  expect(() => built.readAnyRankTable(path)).toThrow(/trailing comma/);
});
