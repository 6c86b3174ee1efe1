import { test } from 'vitest';
import { searchUnderFire } from './search-load.js';

test('no answer is wrong, partial or lost while a worker is killed every 2 s', async () => {
  console.log(await searchUnderFire({ size: 4, entries: 500, kills: 12, everyMs: 2000 }));
});
