import { describe, expect, test } from 'vitest';
import { testAccesses } from './support/access-suite.js';
import { ENGINES, PAIRINGS, Rank } from './support/rank.js';

const [a, b] = [new Rank(), new Rank()];

describe.each(PAIRINGS)('%s', (_, wiring) => testAccesses([a, b], wiring));

test.each(ENGINES)('a %s engine says why it cannot expose', async (engine) => {
  await a.open(engine, { oneSided: true });
  await a.ask('set', 'fixed', Buffer.alloc(8));
  await a.ask('set', 'resizable', Buffer.alloc(8), { resizable: true });
  await a.ask('expose', 1, 0, 'fixed');
  await expect(a.ask('expose', 1, 0, 'fixed')).rejects.toThrow('in use');
  await expect(a.ask('expose', 1, 2 ** 32, 'fixed')).rejects.toThrow('whole number');
  await expect(a.ask('expose', 1, 1, 'resizable')).rejects.toThrow('resizable');
  await a.open(engine);
  await a.ask('set', 'fixed', Buffer.alloc(8));
  await expect(a.ask('expose', 1, 0, 'fixed')).rejects.toThrow('one-sided');
});
