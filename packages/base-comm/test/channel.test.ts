import { INPUT, OUTPUT, recv, send, slice } from '@hcomm/plugin-api';
import { expect, test } from 'vitest';
import { Random } from './support/random.js';
import { firstDifference, Rank } from './support/rank.js';
import { relay } from './support/relay.js';

const [a, b] = [new Rank(), new Rank()];
// The limit on the size of files also holds for anonymous ones.
const withoutMemory = new Rank({}, ['sh', '-c', 'ulimit -f 1 && exec "$@"', 'sh']);
const DATA = new Random(3).bytes(700_000);

async function expectDelivery(from: Rank): Promise<void> {
  await from.ask('set', 'in', DATA);
  await b.ask('set', 'out', Buffer.alloc(DATA.length));
  const faults = await Promise.all([
    from.run([[send(1, slice(INPUT, 0, DATA.length))]], { input: 'in' }),
    b.run([[recv(0, slice(OUTPUT, 0, DATA.length))]], { output: 'out' }),
  ]);
  expect(faults).toEqual([undefined, undefined]);
  expect(firstDifference(await b.get('out'), DATA)).toBe(-1);
}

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
    await expectDelivery(a);
    const stream = `${seen[0].slice(0, 16)}${DATA.toString('latin1')}`;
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
