import { runOnRanks } from '@hccl/rank-tests';
import { test } from 'vitest';

test('on the wasm device', () =>
  runOnRanks(new URL('fixtures/rank.mjs', import.meta.url), { size: 3 }));
