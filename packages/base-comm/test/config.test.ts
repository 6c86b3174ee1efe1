import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Running } from '@hccl/test-cluster';
import { beforeEach, expect, test } from 'vitest';
import { channelSupport, nativeSupport, readSocketConfig, userKey } from '../src/internal.js';
import { BUILD, fixture } from './support/build.js';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'hcomm-home-'));
  return () => rmSync(home, { recursive: true });
});

test('ranks that race to make the key file all get one key, which only its owner can read', async () => {
  const homes = Array.from({ length: 40 }, (_, i) => join(home, `${i}`));
  const racers = Array.from(
    { length: 4 },
    () => new Running([...fixture('user-key.js'), ...homes], { env: BUILD.env }),
  );
  await Promise.all(racers.map((racer) => racer.nextLine()));
  for (const { child } of racers) child.stdin.end();
  const lines = await Promise.all(racers.map((racer) => racer.nextLine()));
  const keys = homes.map((HOME) => userKey({ HOME }));
  for (const each of homes) {
    expect(readdirSync(join(each, '.hccl'))).toEqual(['key']);
    expect(statSync(join(each, '.hccl', 'key')).mode & 0o777).toBe(0o600);
    expect(statSync(join(each, '.hccl')).mode & 0o777).toBe(0o700);
  }
  expect(lines).toEqual(racers.map(() => keys.join(' ')));
  expect(new Set(keys).size).toBe(homes.length);
});

test('a key file is read without its line end, and an empty one is named', () => {
  mkdirSync(join(home, '.hccl'));
  writeFileSync(join(home, '.hccl', 'key'), 'mine\r\n');
  expect(userKey({ HOME: home })).toBe('mine');
  writeFileSync(join(home, '.hccl', 'key'), '\n');
  expect(() => userKey({ HOME: home })).toThrow(/\.hccl\/key \(it is empty\).*HCCL_SECRET/);
});

test.each([
  [{}, { ports: [], whitelist: undefined, socketFamily: undefined }],
  [{ HCCL_IF_BASE_PORT: ' 60000 ' }, { ports: [[60000, 65535]] }],
  [{ HCCL_IF_BASE_PORT: '1', HCCL_HOST_SOCKET_PORT_RANGE: 'AUTO' }, { ports: [] }],
  [
    { HCCL_HOST_SOCKET_PORT_RANGE: '60000, 60010-60050' },
    {
      ports: [
        [60000, 60000],
        [60010, 60050],
      ],
    },
  ],
  [
    { HCCL_SOCKET_FAMILY: 'af_inet6', HCCL_IF_IP: '' },
    { socketFamily: 'AF_INET6', ifIp: undefined },
  ],
  [{ HCCL_WHITELIST_DISABLE: '1', HCCL_WHITELIST_FILE: '/missing' }, { whitelist: undefined }],
])('%j is read', (env, expected) => {
  expect(readSocketConfig(env)).toMatchObject(expected);
});

test.each([
  ...['0', '65536', '6e4'].map((text) => ['HCCL_IF_BASE_PORT', text]),
  ...['9-1', '1-2-3', '1,', '-5', '1-70000'].map((text) => ['HCCL_HOST_SOCKET_PORT_RANGE', text]),
  ['HCCL_SOCKET_FAMILY', 'IPv4'],
  ['HCCL_WHITELIST_DISABLE', 'no'],
  ['HCCL_NATIVE', 'off'],
  ['HCCL_VECTOR', 'avx512'],
  ...['udp', 'shm,', 'shm tcp'].map((text) => ['HCCL_TRANSPORTS', text]),
])('%s=%s is refused by name', (name, text) => {
  const env = { [name]: text };
  expect(() => [readSocketConfig(env), nativeSupport(env), channelSupport('native', env)]).toThrow(
    `${name}="${text}" is not valid`,
  );
});

test('HCCL_TRANSPORTS keeps its order, and must leave a transport', () => {
  const HCCL_TRANSPORTS = 'TCP, rdma,shm,tcp';
  expect(channelSupport('native', { HCCL_TRANSPORTS }).transports).toEqual(['tcp', 'rdma', 'shm']);
  expect(channelSupport('typescript', { HCCL_TRANSPORTS }).transports).toEqual(['tcp']);
  expect(channelSupport('native', { HCCL_TRANSPORTS: 'tcp' }).sharesMemory).toBe(false);
  expect(() => channelSupport('typescript', { HCCL_TRANSPORTS: 'rdma' })).toThrow(
    'HCCL_TRANSPORTS=rdma leaves this process no transport, since it has only tcp. Add tcp',
  );
});

function whitelistOf(contents: string | Buffer): readonly string[] | undefined {
  const HCCL_WHITELIST_FILE = join(home, 'whitelist.json');
  writeFileSync(HCCL_WHITELIST_FILE, contents);
  return readSocketConfig({ HCCL_WHITELIST_DISABLE: '0', HCCL_WHITELIST_FILE }).whitelist;
}

const LIST = '{\r\n  "host_ip": ["127.0.0.1", " ::1 "],\r\n  "device_ip": []\r\n}';

test.each([
  ['UTF-8', Buffer.from(LIST)],
  ['JSON with comments', Buffer.from(`// hosts\n${LIST} /* end */`)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${LIST}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${LIST}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${LIST}`, 'utf16le').swap16()],
])('a whitelist in %s is read', (_, bytes) => {
  expect(whitelistOf(bytes)).toEqual(['127.0.0.1', '::1']);
});

test.each([
  ['', 'cannot be read'],
  ['null', 'lists no host_ip'],
  ['{"host_ip": []}', 'lists no host_ip'],
  ['{"host_ip": ["::1", "node7"]}', '"node7" at host_ip[1]'],
])('the whitelist %j is refused', (text, problem) => {
  expect(() => whitelistOf(text)).toThrow(problem);
});

test('a whitelist that is on needs a file', () => {
  expect(() => readSocketConfig({ HCCL_WHITELIST_DISABLE: '0' })).toThrow(
    'HCCL_WHITELIST_FILE is not set',
  );
});
