// What every transport must do, and how two ends choose one. one-sided.test.ts has the same pairings.
import { cpus } from 'node:os';
import { INPUT, OUTPUT, recv, send, slice } from '@hcomm/plugin-api';
import { describe, expect, test } from 'vitest';
import { STREAMS } from '../src/resource/transport/index.js';
import { testMessages } from './support/message-suite.js';
import { Random } from './support/random.js';
import { type EngineName, firstDifference, PAIRINGS, Rank } from './support/rank.js';
import { relay } from './support/relay.js';

const [a, b] = [new Rank(), new Rank()];
// The limit on the size of files also holds for anonymous ones.
const withoutMemory = new Rank({}, ['sh', '-c', 'ulimit -f 1 && exec "$@"', 'sh']);
const DATA = new Random(3).bytes(700_000);

async function expectDelivery(from: Rank, place: 'set' | 'map' = 'set'): Promise<void> {
  await from.ask(place, 'in', DATA);
  await b.ask('set', 'out', Buffer.alloc(DATA.length));
  const faults = await Promise.all([
    from.run([[send(1, slice(INPUT, 0, DATA.length))]], { input: 'in' }),
    b.run([[recv(0, slice(OUTPUT, 0, DATA.length))]], { output: 'out' }),
  ]);
  expect(faults).toEqual([undefined, undefined]);
  expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
}

describe.each(PAIRINGS)('%s', (_, wiring) => testMessages([a, b], wiring));

test('those pairings have every transport of every executor', () => {
  const paired = PAIRINGS.flatMap(([, { engines, ringBytes }]) =>
    engines.map((engine) => `${engine.toLowerCase()} ${ringBytes ? 'shm' : 'tcp'}`),
  );
  const built = Object.entries(STREAMS).flatMap(([executor, { transports }]) =>
    Object.keys(transports).map((name) => `${executor} ${name}`),
  );
  // rdma.full.test.ts has the pairings that need a device.
  expect(new Set([...paired, 'native rdma'])).toEqual(new Set(built));
});

test.each<[string, string, EngineName, string]>([
  ['', '', 'native', 'shared memory'],
  ['tcp,shm', '', 'native', 'TCP'],
  ['rdma,shm,tcp', 'tcp,shm', 'native', 'shared memory'],
  ['', 'rdma,tcp', 'native', 'TCP'],
  ['', '', 'TypeScript', 'TCP'],
])(
  'a dialler with "%s" and an acceptor with "%s" (%s) take %s',
  async (ours, theirs, engine, kind) => {
    await Promise.all([
      a.open('native', { transports: ours }),
      b.open(engine, { transports: theirs }),
    ]);
    expect(await a.ask('connect', 1, { name: '0', routes: b.routes, ringBytes: 4096 })).toBe(kind);
    expect(await b.ask('accepted', 0)).toBe(kind);
    await expectDelivery(a);
  },
);

test.each<[string, Rank, string, number | undefined, string]>([
  ['the lists do not meet', a, 'tcp', 4096, 'offers shm to this peer, and the other has tcp'],
  ['the peer is on another host', a, '', undefined, 'offers none to this peer'],
  ['the only probe fails', withoutMemory, '', 4096, 'offers shm to this peer'],
])(
  'both ends say why no transport is left where %s',
  async (_, dialler, theirs, ringBytes, why) => {
    await Promise.all([
      dialler.open('native', { transports: 'shm' }),
      b.open('native', { transports: theirs }),
    ]);
    const connecting = dialler.ask('connect', 1, { name: '0', routes: b.routes, ringBytes });
    await expect(connecting).rejects.toThrow(why);
    expect(await b.ask('accepted', 0)).toContain(why);
    expect(await dialler.run([[recv(1, [])]])).toMatchObject({ kind: 'closed' });
  },
);

// Between namespaces a name or a pid means nothing, or something else. These edits have that effect.
const noMailbox = (text: string): string => text.replace('"hcomm-', '"other-');
const noProc = (text: string): string => text.replace('"pid":', '"nil":');
const otherMemory = (text: string): string => text.replace(/("rings".*"nonce":")./, '$1x');

test.each<[string, Rank, (text: string) => string, string]>([
  ['the mailbox alone works', a, noProc, 'shared memory'],
  ['/proc alone works', a, noMailbox, 'shared memory'],
  ['neither works', a, (text) => noMailbox(noProc(text)), 'TCP'],
  ['both lead to other memory', a, otherMemory, 'TCP'],
  ['no memory can be made', withoutMemory, (text) => text, 'TCP'],
])('a channel connects where %s', async (_, dialler, edit, transport) => {
  await Promise.all([dialler.open('native'), b.open('native')]);
  const routes = [await relay(b.routes[0], edit)];
  expect(await dialler.ask('connect', 1, { name: '0', routes, ringBytes: 65_536 })).toBe(transport);
  expect(await b.ask('accepted', 0)).toBe(transport);
  await expectDelivery(dialler);
});

test.each(['native', 'TypeScript'] as const)(
  'a %s rank deals stripes to the planes in turn',
  async (engine) => {
    await Promise.all([a.open(engine), b.open('native', { planes: 3 })]);
    const seen = ['', '', ''];
    const routes = await Promise.all(
      b.routes.map((route, plane) => relay(route, (text) => ((seen[plane] += text), text))),
    );
    await a.ask('connect', 1, { name: '0', routes });
    await b.ask('accepted', 0);
    seen.fill('');
    await expectDelivery(a, 'map');
    // Such an array starts at a page, which the addon pads on AMD.
    const padding = 64 * seen[0].charCodeAt(15);
    expect(padding > 0).toBe(engine === 'native' && /AMD/.test(cpus()[0].model));
    const stream = `${seen[0].slice(0, 16 + padding)}${DATA.toString('latin1')}`;
    const stripe = (index: number): string => stream.slice(index * 131_072, (index + 1) * 131_072);
    expect(seen.map((text, plane) => text === stripe(plane) + stripe(plane + 3))).toEqual([
      true,
      true,
      true,
    ]);
  },
);

test('ends that disagree on being one-sided both find the channel closed', async () => {
  await Promise.all([a.open('native', { oneSided: true }), b.open('TypeScript')]);
  await expect(a.ask('connect', 1, { name: '0', routes: b.routes })).rejects.toThrow('ended');
  expect(await b.ask('accepted', 0)).toBe('only one end is one-sided');
  expect(await a.run([[recv(1, [])]])).toMatchObject({ kind: 'closed' });
  expect(await b.run([[recv(0, [])]])).toMatchObject({ kind: 'closed' });
});
