import { runOnRanks } from '@hccl/rank-tests';
import { test } from 'vitest';

const RANK = new URL('fixtures/rank.mjs', import.meta.url);

test('processes on the wasm backend', () =>
  runOnRanks(RANK, { size: 3, env: { BACKEND: 'wasm' } }));
