import { AsyncLocalStorage } from 'node:async_hooks';
import { tracingChannel } from 'node:diagnostics_channel';
import { allReduce, allReduceSync, type CallEvent } from '@hccl/ops';
import { expect, onTestFinished, test } from 'vitest';
import { useRanks } from './ranks.js';

const ranks = useRanks(1);
const channel = tracingChannel<string, CallEvent>('hccl.call');

function listen() {
  const seen: [string, CallEvent][] = [];
  const events = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
  const subscribers = Object.fromEntries(
    events.map((event) => [event, (message: CallEvent) => seen.push([event, message])]),
  ) as never;
  channel.subscribe(subscribers);
  onTestFinished(() => void channel.unsubscribe(subscribers));
  return {
    events: () => seen.map(([event]) => event),
    messages: () => [...new Set(seen.map(([, m]) => m))],
  };
}

test('an async call is published with its arguments and result', async () => {
  const { events, messages } = listen();
  const [[comm], data, options] = [ranks.comms, Float32Array.of(1), { label: 'loss' }];
  expect(await allReduce(comm, data, options)).toBe(data);
  expect(events()).toEqual(['start', 'end', 'asyncStart', 'asyncEnd']);
  expect(messages()).toEqual([
    { operator: 'allReduce', sync: false, comm, data, options, result: data },
  ]);
});

test('refused calls publish their error, and an async one still rejects', async () => {
  const { events, messages } = listen();
  expect(() => allReduceSync(ranks.comms[0], 'text' as never)).toThrow();
  expect(events()).toEqual(['start', 'error', 'end']);
  await expect(allReduce(ranks.comms[0], 'text' as never)).rejects.toThrow();
  const error = { code: 'HCCL_E_PARA' };
  expect(messages()).toMatchObject([
    { sync: true, error },
    { sync: false, error },
  ]);
});

test('a bound store holds during the call', () => {
  const store = new AsyncLocalStorage<string>();
  const stored: unknown[] = [];
  const onEnd = () => stored.push(store.getStore());
  channel.start.bindStore(store, ({ operator }) => operator);
  channel.end.subscribe(onEnd);
  allReduceSync(ranks.comms[0], Float32Array.of(1));
  channel.start.unbindStore(store);
  channel.end.unsubscribe(onEnd);
  expect(stored).toEqual(['allReduce']);
});
