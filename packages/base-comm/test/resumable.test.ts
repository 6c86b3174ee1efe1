// The TypeScript executor on rings, driven by a blocking wait, and on an awkward stream of the event loop.
import {
  channelNotifyRecord,
  channelNotifyWait,
  fence,
  INPUT,
  OUTPUT,
  read,
  recv,
  slice,
  write,
} from '@hcomm/plugin-api';
import { describe, expect, onTestFinished, test } from 'vitest';
import { TypeScriptHandle } from '../src/common/channel-handle.js';
import { Poller, ring } from '../src/common/poller.js';
import { NO_BYTES, type Stream } from '../src/common/stream.js';
import { type CommEngine, createEngine, type Launch } from '../src/internal.js';
import { createRings, RingStream } from '../src/resource/transport/threads/ring-stream.js';
import { randomJob } from './support/random-job.js';
import { Random } from './support/random.js';
import { firstDifference, programOf } from './support/rank.js';

/** No multiple of an element, and far less than a message. */
const CAPACITY = 1001;

type Driver = 'a blocking wait' | 'the event loop';

/** Two ranks in this thread. While one blocks, the other runs too. */
function connect(driver: Driver) {
  const betweenThreads = driver === 'a blocking wait';
  const engines = [0, 1].map(() => createEngine({ executor: 'typescript', betweenThreads }));
  onTestFinished(() => engines.forEach((engine) => engine.close()));
  const streamPair = (): TypeScriptHandle[] => {
    const handles = [new TypeScriptHandle(), new TypeScriptHandle()];
    if (betweenThreads) {
      const rings = createRings(1024);
      for (const side of [0, 1] as const) {
        handles[side].attach(new RingStream(rings, side, false, () => ring(Poller.get().bell)));
      }
      return handles;
    }
    const unread = [NO_BYTES, NO_BYTES];
    let closed = false;
    for (const [self, peer] of [
      [0, 1],
      [1, 0],
    ]) {
      const changed = (): void => void setImmediate(() => handles[peer].onReady());
      const stream: Stream = {
        write(parts) {
          const taken = Buffer.concat(parts).subarray(0, CAPACITY - unread[peer].length);
          unread[peer] = Buffer.concat([unread[peer], taken]);
          if (taken.length > 0) changed();
          return taken.length;
        },
        flushed: true,
        peek: (least) => (unread[self].length < least ? NO_BYTES : unread[self]),
        consume(size) {
          unread[self] = unread[self].subarray(size);
          changed();
        },
        ended: () => closed,
        close() {
          closed = true;
          changed();
        },
      };
      handles[self].attach(stream);
    }
    return handles;
  };
  const [messages, access] = [streamPair(), streamPair()];
  return engines.map((engine, self) => {
    const channel = { messages: messages[self], access: access[self] };
    return { engine, channel, thread: engine.createThread() };
  });
}

describe.each<Driver>(['a blocking wait', 'the event loop'])('driven by %s', (driver) => {
  async function faultOf(engine: CommEngine, launch: Launch | undefined): Promise<unknown> {
    if (driver === 'a blocking wait') {
      for (let waits = 0; launch?.settled === false; waits++) {
        expect(waits).toBeLessThan(100_000);
        engine.wait(10);
      }
    } else if (launch?.settled === false) {
      await new Promise<void>((resolve) => (launch.onSettled = resolve));
    }
    return launch?.fault;
  }

  test('random programs give what their flows say', async () => {
    const ranks = connect(driver);
    const random = new Random(11);
    for (let call = 0; call < 24; call++) {
      const parts = randomJob(random, 2, random.pick([40, 9000]));
      const launches = parts.map(({ program, input, blank }, self) =>
        ranks[self].thread.load(program, () => ranks[self].channel).launch(call, 0, input, blank),
      );
      const faults = launches.map((launch, self) => faultOf(ranks[self].engine, launch));
      // Not even a microtask has run since the launch.
      if (driver === 'a blocking wait')
        expect(launches.filter((each) => each?.settled === false)).toEqual([]);
      expect(await Promise.all(faults)).toEqual([undefined, undefined]);
      for (const { blank, expected } of parts) expect(firstDifference(blank, expected)).toBe(-1);
    }
  });

  test('accesses and notifies arrive', async () => {
    const [a, b] = connect(driver);
    const [mine, theirs] = [1, 2].map((seed) => new Random(seed).bytes(5000));
    const [shown, out] = [Buffer.from(theirs), Buffer.alloc(5000)];
    b.engine.expose(b.channel, 3, shown);
    const whole = (buffer: number) => slice(buffer, 0, 5000);
    const tasks = [
      read(1, whole(OUTPUT), whole(3)),
      write(1, whole(3), whole(INPUT)),
      channelNotifyRecord(1),
      fence(1),
    ];
    const waiter = b.thread
      .load(programOf([[channelNotifyWait(0)]]), () => b.channel)
      .launch(0, 0, NO_BYTES, NO_BYTES);
    const accessor = a.thread.load(programOf([tasks]), () => a.channel).launch(0, 0, mine, out);
    const faults = [faultOf(a.engine, accessor), faultOf(b.engine, waiter)];
    expect(await Promise.all(faults)).toEqual([undefined, undefined]);
    expect([firstDifference(out, theirs), firstDifference(shown, mine)]).toEqual([-1, -1]);
  });

  test('a stream that ends fails the launch', async () => {
    const [a, b] = connect(driver);
    const launch = a.thread
      .load(programOf([[recv(1, [])]]), () => a.channel)
      .launch(0, 0, NO_BYTES, NO_BYTES);
    b.channel.messages.close();
    expect(await faultOf(a.engine, launch)).toEqual({ kind: 'closed', peer: 1 });
  });
});
