import { test } from 'vitest';
import { searchUnderFire } from './search-load.js';

test('the search service answers as one process would, while a killed worker is replaced', async () => {
  await searchUnderFire({ size: 2, entries: 25, kills: 1, everyMs: 100 });
});
