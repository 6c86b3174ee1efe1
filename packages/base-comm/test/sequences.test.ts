import { fold, localCopy, recv, send, slice } from '@hcomm/plugin-api';
import { describe, expect, test } from 'vitest';
import type { ThreadEvent } from '../src/internal.js';
import { ENGINES, programOf, Rank, wire } from './support/rank.js';

const ranks = [new Rank(), new Rank()];
const bytes = (numbers: number[]) => Buffer.from(Int32Array.from(numbers).buffer);

/** Swaps `a` into `b`, then adds both ranks' `b` into `c` as integers, then copies `c` to `d`. */
const stagesOf = (peer: number) => [
  {
    program: programOf([[send(peer, slice(0, 0, 8)), recv(peer, slice(1, 0, 8))]]),
    names: ['a', 'b'],
  },
  { program: programOf([]), names: [] },
  {
    program: programOf(
      [
        [send(peer, slice(2, 0, 2)), fold(slice(0, 0, 2), [slice(2, 0, 2), peer])],
        [localCopy(slice(1, 0, 2), slice(0, 0, 2))],
      ],
      { dtype: 'int32' },
    ),
    names: ['c', 'd', 'b'],
  },
];

describe.each(ENGINES)('a sequence on the %s engine', (engine) => {
  async function load(): Promise<void> {
    await wire(ranks, { engines: [engine, engine], ringBytes: 4096 });
    for (const [index, rank] of ranks.entries()) {
      for (const name of 'bcd') await rank.ask('set', name, bytes([0, 0]));
      await rank.ask('set', 'a', bytes([200 + index, 1000 * (index + 1)]));
      await rank.ask('loadSequence', stagesOf(1 - index));
    }
  }
  async function replay(id: number, budget = 'brief'): Promise<unknown[]> {
    for (const rank of ranks) await rank.ask('replay', id, budget);
    return Promise.all(ranks.map((rank) => rank.ask('finish', id)));
  }

  test('runs its stages in turn on their own arrays, as often as it is launched', async () => {
    await load();
    for (const [id, budget] of ['background', 'brief', 'patient'].entries()) {
      for (const rank of ranks) await rank.ask('fill', 'd', 0);
      expect(await replay(id, budget)).toEqual([undefined, undefined]);
      for (const rank of ranks) expect(await rank.get('d')).toEqual(bytes([401, 3000]));
    }
  });

  test('fails once an array is detached', async () => {
    await load();
    await ranks[0].ask('lose', 'a');
    await ranks[0].ask('replay', 1, 'brief');
    expect(await ranks[0].ask('finish', 1)).toMatchObject({ kind: 'shortArray' });
  });

  test('refuses arrays that are missing, short or resizable', async () => {
    await load();
    const [rank] = ranks;
    await rank.ask('set', 'short', bytes([0]));
    await rank.ask('set', 'resizable', bytes([0, 0]), { resizable: true });
    const { program } = stagesOf(1)[0];
    const loading = (...names: string[]) => rank.ask('loadSequence', [{ program, names }]);
    await expect(loading('a')).rejects.toThrow('there is no buffer 1');
    await expect(loading('a', 'short')).rejects.toThrow('too short');
    await expect(loading('a', 'resizable')).rejects.toThrow('resizable');
  });

  test('is traced in order, and a full ring counts what it drops', async () => {
    await load();
    const take = () => ranks[0].ask<{ events: ThreadEvent[]; dropped: number }>('takeTrace');
    const before = Number(process.hrtime.bigint()) / 1000;
    await replay(5);
    const { events, dropped } = await take();
    const peersOf = (kind: string) => events.filter((e) => e.kind === kind).map((e) => e.peer);
    expect(dropped).toBe(0);
    expect([events[0].kind, events.at(-1)!.kind]).toEqual(['began', 'ended']);
    expect([peersOf('sent'), peersOf('received')]).toEqual([
      [1, 1],
      [1, 1],
    ]);
    expect(peersOf('stalled')[0]).toBe(1);
    expect(peersOf('resumed')).toHaveLength(peersOf('stalled').length);
    const times = [before, ...events.map(({ micros }) => micros)];
    expect(times).toEqual(times.toSorted((a, b) => a - b));

    for (let id = 6; id < 20; id++) await replay(id);
    const later = await take();
    expect(later.dropped).toBeGreaterThan(0);
    expect(later.events.at(-1)).toMatchObject({ kind: 'ended', call: 19 });
  });
});
