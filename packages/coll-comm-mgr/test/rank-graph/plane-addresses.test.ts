import { describe, expect, it } from 'vitest';
import {
  planeAddresses,
  type SocketSettings,
} from '../../src/rank-graph/topo-addr-info/plane-addresses.js';

const nic = (internal: boolean, ...addresses: string[]) =>
  addresses.map((address) => ({
    address,
    family: address.includes(':') ? ('IPv6' as const) : ('IPv4' as const),
    internal,
  }));

const interfaces = {
  lo: nic(true, '127.0.0.1', '::1'),
  eth10: nic(false, '192.0.2.10'),
  eth1: nic(false, 'fe80::1', '2001:db8::1', '192.0.2.1'),
  eth2: nic(false, '192.0.2.2'),
  docker0: nic(false, '198.51.100.1'),
  ib0: nic(false, 'fe80::2'),
};

describe('planeAddresses', () => {
  it.each<[SocketSettings, string[] | undefined]>([
    [{ socketIfname: ' ' }, undefined],
    [{ socketIfname: 'eth' }, ['192.0.2.1', '192.0.2.2', '192.0.2.10']],
    [{ socketIfname: '=eth1' }, ['192.0.2.1']],
    [{ socketIfname: '=eth2, lo' }, ['192.0.2.2', '127.0.0.1']],
    [{ socketIfname: '^eth' }, ['198.51.100.1']],
    [{ socketIfname: '^=eth1,docker0' }, ['192.0.2.2', '192.0.2.10']],
    [{ socketIfname: 'eth', socketFamily: 'AF_INET6' }, ['2001:db8::1']],
    [{ socketIfname: 'ib' }, ['fe80::2%ib0']],
    [{ socketIfname: 'eth', ifIp: '198.51.100.1' }, ['198.51.100.1']],
    [{ ifIp: '2001:DB8:0::1' }, ['2001:db8::1']],
    [{ ifIp: '127.3.0.1' }, ['127.3.0.1']],
  ])('picks for %j', (settings, expected) => {
    expect(planeAddresses(settings, interfaces)).toEqual(expected);
  });

  it.each<[SocketSettings, RegExp]>([
    [{ ifIp: 'node-a' }, /HCCL_IF_IP="node-a" is not an IPv4 or IPv6 address/],
    [{ ifIp: '192.0.2.99' }, /not an address of this host.*eth2 \(192\.0\.2\.2\)/],
    [{ socketIfname: 'wlan' }, /matches no interface that is up/],
    [{ socketIfname: '=^eth' }, /is not of the form/],
    [{ socketIfname: 'ib', socketFamily: 'AF_INET' }, /HCCL_SOCKET_FAMILY=AF_INET/],
  ])('refuses %j', (settings, message) => {
    expect(() => planeAddresses(settings, interfaces)).toThrow(message);
  });

  it("finds this host's loopback interface", () => {
    expect(planeAddresses({ ifIp: '127.0.0.1' })).toEqual(['127.0.0.1']);
  });
});
