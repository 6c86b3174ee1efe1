// The choice of ports and GIDs, on a made-up sysfs: no guest has InfiniBand, or RoCE v1.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readRdmaConfig } from '../src/config-mgr/rdma-config.js';
import { choosePorts } from '../src/resource/transport/rdma/ports.js';

const LINK_LOCAL = 'fe80:0000:0000:0000:0202:c9ff:fe00:0001';
const EMPTY = 'fe80:0000:0000:0000:0000:0000:0000:0000';
const v4 = (hex: string) => `0000:0000:0000:0000:0000:ffff:${hex}`;

function port(path: string, layer: string, gids: string[], state = '4: ACTIVE') {
  const files = gids.flatMap((gid, i) => [
    [`gids/${i}`, gid],
    [`gid_attrs/types/${i}`, layer === 'Ethernet' && i % 2 ? 'RoCE v2' : 'IB/RoCE v1'],
  ]);
  const folder = `class/infiniband/${path.replace(':', '/ports/')}`;
  return [...files, ['state', state], ['link_layer', layer]].map(([name, text]) => [
    `${folder}/${name}`,
    text,
  ]);
}

/** Each address has a v1 GID, and then a v2 one. */
const roce = (path: string, ...gids: string[]) =>
  port(
    path,
    'Ethernet',
    [LINK_LOCAL, ...gids].flatMap((gid) => [gid, gid]),
  );

const A = roce('a:1', 'fd00:0000:0000:0000:0000:0000:0000:0005', EMPTY, v4('0a00:0001'));
const B = roce('b:2', v4('0a00:0101'));
const IB = (name: string, guid: string) =>
  port(`${name}:1`, 'InfiniBand', [`fe80:0000:0000:0000:0002:c903:0000:${guid}`]);
const IPOIB = [
  'class/net/lo/address',
  '80:00:00:48:fe:80:00:00:00:00:00:00:00:02:c9:03:00:00:00:02',
];

function choose(files: string[][], addresses: string[], env = {}): (string | undefined)[] {
  const sysfs = mkdtempSync(join(tmpdir(), 'hcomm-sysfs-'));
  onTestFinished(() => rmSync(sysfs, { recursive: true }));
  for (const [name, text] of files) {
    mkdirSync(dirname(join(sysfs, name)), { recursive: true });
    writeFileSync(join(sysfs, name), `${text}\n`);
  }
  return choosePorts(addresses, readRdmaConfig(env), sysfs).map(
    (each) => each && `${each.device}:${each.port} ${each.gidIndex}`,
  );
}

test('each plane gets the RoCE v2 GID of its address, however that is written', () => {
  const addresses = ['10.0.1.1', '10.9.9.9', '::ffff:10.0.0.1', 'fd00:0::5'];
  expect(choose([...A, ...B], addresses)).toEqual(['b:2 3', undefined, 'a:1 7', 'a:1 3']);
});

test('an IPoIB address leads to its port', () => {
  expect(choose([...IB('x', '0001'), ...IB('y', '0002'), IPOIB], ['127.0.0.1'])).toEqual(['y:1 0']);
});

test('planes on other networks get InfiniBand first, and IPv4 GIDs', () => {
  const files = [...A, ...B, ...IB('x', '0001')];
  expect(choose(files, ['10.8.0.1', '10.9.0.1'])).toEqual(['x:1 0', 'a:1 7']);
});

test('the variables decide the devices, their number and the GID', () => {
  const HCCL_RDMA_DEVICES = 'b:2, a';
  expect(choose([...A, ...B], ['fd00::5'], { HCCL_RDMA_DEVICES })).toEqual(['b:2 3', 'a:1 3']);
  expect(choose([...A, ...B], ['10.0.1.1'], { HCCL_RDMA_GID_INDEX: '1' })).toEqual(['b:2 1']);
});

test.each([
  [[], {}, 'there is no RDMA device'],
  [port('a:1', 'Ethernet', [], '5: ACTIVE_DEFER'), {}, 'no port of a is active'],
  [port('a:1', 'Ethernet', [v4('0a00:0001')]), {}, 'a:1 has no RoCE v2 GID'],
  [A, { HCCL_RDMA_GID_INDEX: '5' }, 'a:1 has no GID 5 (HCCL_RDMA_GID_INDEX)'],
  [B, { HCCL_RDMA_DEVICES: 'b:1' }, 'has b:1, but the active ports are b:2'],
  [B, { HCCL_RDMA_DEVICES: '../b' }, 'HCCL_RDMA_DEVICES="../b" is not valid'],
  [B, { HCCL_RDMA_RETRY_CNT: '8' }, 'a whole number from 0 to 7'],
])('it says why there is no port (%#)', (files, env, why) => {
  expect(() => choose(files, ['10.0.0.1'], env)).toThrow(why);
});
