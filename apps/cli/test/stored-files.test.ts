// Users keep these files from release to release. Never edit a fixture: add one for a new version.
import { readFileSync } from 'node:fs';
import { readTuningFile } from '@hcomm/coll-comm-mgr/internal';
import { describe, expect, test } from 'vitest';
import { hccl, here, useFolder } from './html/support.js';
import { importTrace } from './trace/support.js';

const fresh = useFolder();

describe('version 1', () => {
  const stored = (name: string): string => here(`../fixtures/stored/version-1/${name}`);

  test('of a tuning file is read whole, and steers the selector', async () => {
    const HCCL_TUNING_FILE = stored('tuning.json');
    const { tables } = JSON.parse(readFileSync(HCCL_TUNING_FILE, 'utf8'));
    expect(readTuningFile(HCCL_TUNING_FILE)).toEqual(tables);

    const line = 'verify all-reduce -n 3 --count 512 --json'.split(' ');
    const { stdout } = await hccl(line, { HCCL_TUNING_FILE }).done;
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, algorithm: 'NB' });
  });

  // Two ranks made four AllReduces on a ring. Rank 1 came 50 ms late to the last three.
  test("of ranks' records merges into a trace with every call and message", async () => {
    const path = fresh('trace.json');
    expect(await hccl(['trace', stored('records'), '-o', path]).done).toMatchObject({ code: 0 });
    const { calls, arrows, summary } = importTrace(path);
    for (const rank of [0, 1]) {
      const names = calls(rank).map(({ name }) => name);
      expect(names).toEqual(['allReduce warm', 'allReduce', 'allReduce', 'allReduce']);
      expect(calls(rank)[3].args).toMatchObject({ call: 4, count: 200, algorithm: 'Ring' });
    }
    expect(arrows).toHaveLength(4 * 2 * 2);
    expect(summary).toMatchObject({ slowestRank: 1, notes: [] });
    expect(summary.secondsLost).toBeCloseTo(0.1586, 4);
  });
});
