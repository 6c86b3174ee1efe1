import { expect, onTestFinished, test, vi } from 'vitest';
import { Call } from '../src/communicator/call.js';

test('overdue calls that are aborted together do not end inside each other', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const aborted: Call[] = [];
  let [depth, deepest] = [0, 0];
  const host = {
    execTimeoutMs: 1000,
    warnAfterMs: Infinity,
    pending: new Set(),
    recorder: { waits: { countAwaited() {} } },
    explain() {},
    // As the engine: it ends the next launch also when the end of one asks for that.
    collect() {
      deepest = Math.max(deepest, ++depth);
      while (aborted.length > 0) aborted.shift()!.launchEnded({ kind: 'aborted' });
      depth--;
    },
  };
  const calls = Array.from({ length: 100 }, (_, i) => new Call(host, i + 1, { hash: 1 }, {}));
  for (const call of calls) void call.promise();
  aborted.push(...calls);
  vi.advanceTimersByTime(1100);
  expect(aborted).toEqual([]);
  expect(deepest).toBe(1);
});
