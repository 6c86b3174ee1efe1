import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type * as L3 from '../src/index.js';

// The built package, because it finds the addon.
const built = '../dist/index.js';
const { createEndpoint } = (await import(built)) as typeof L3;

async function open(options?: L3.CommEndpointOptions): Promise<L3.CommEndpoint> {
  const endpoint = await createEndpoint(options);
  onTestFinished(() => endpoint.destroy());
  return endpoint;
}

describe.each(['1', '0'])('with HCCL_NATIVE=%s', (native) => {
  async function pair(options?: L3.CommChannelOptions) {
    vi.stubEnv('HCCL_NATIVE', native);
    const [here, there] = [await open(), await open()];
    vi.unstubAllEnvs();
    const [out, back] = await Promise.all([
      here.connect(there.descriptor, options),
      there.accept(),
    ]);
    return { here, there, out, back, thread: here.createThread(), theirs: there.createThread() };
  }

  test('a bad argument is refused, and harms nothing', async () => {
    const { here, there, out, back, thread } = await pair();
    const memory = there.registerMemory(Float32Array.of(1, 2));
    back.exportMemory('x', memory);
    const remote = await out.importMemory<Float32Array>('x');
    const [two, halves, four] = [new Float32Array(2), new Uint16Array(2), new Float32Array(4)];
    const detached = new Float32Array(2);
    structuredClone(detached.buffer, { transfer: [detached.buffer] });
    const resizable = new Float32Array(new ArrayBuffer(8, { maxByteLength: 16 }));

    const refusals: [RegExp, () => unknown][] = [
      [/Nothing is converted/, () => thread.write(remote, new Int32Array(2) as never)],
      [/source is an Array; expected a typed array/, () => thread.write(remote, [1, 2] as never)],
      [/expected a result of importMemory/, () => thread.read(two, two as never)],
      [/detached/, () => thread.read(detached, remote)],
      [/resizable/, () => thread.read(resizable, remote)],
      [/op is "avg"/, () => thread.writeReduce(remote, two, { op: 'avg' as never })],
      [/no option "opp"/, () => thread.readReduce(two, remote, { opp: 'max' } as never)],
      [/never converts/, () => thread.localReduce(two, two, { dtype: 'fp16' })],
      [/dtype of a Uint16Array/, () => thread.localReduce(halves, halves)],
      [/partly overlap/, () => thread.localCopy(four.subarray(1), four.subarray(0, 3))],
      [/notify is 64/, () => thread.writeWithNotify(remote, two, 64)],
      [/notify is -1/, () => thread.threadNotifyWait(-1)],
      [/different endpoints/, () => thread.fence(back)],
      [/expected a result of connect/, () => thread.send(two as never, two)],
      [/begin is -1/, () => remote.subarray(-1)],
      [/already exported/, () => back.exportMemory('x', memory)],
      [/result of registerMemory/, () => back.exportMemory('y', two as never)],
      [/resizable/, () => here.registerMemory(resizable)],
      [/typed array class/, () => here.allocMemory(Array as never, 1)],
      [/cannot allocate/, () => here.allocMemory(Float64Array, 2 ** 50)],
      [/timeoutMs is 0/, () => here.createThread({ timeoutMs: 0 })],
      [/whole descriptor/, () => here.connect(there.descriptor.slice(0, -20))],
      [/whole descriptor/, () => here.connect(undefined as never)],
      [/Use read and write/, () => remote.map()],
    ];
    for (const [message, call] of refusals) {
      const attempt = Promise.resolve().then(call);
      await expect(attempt).rejects.toThrow(message);
      await expect(attempt).rejects.toHaveProperty('name', 'HcclError');
    }
    await thread.read(two, remote);
    await thread.localReduce(two, two);
    expect([...two]).toEqual([2, 4]);
  });

  test('every wait has a deadline, and says what it waited for', async () => {
    const { here, there, out, back, theirs } = await pair();
    const soon = { timeoutMs: 30 };
    back.exportMemory('weights', there.registerMemory(new Uint8Array(1)));
    await out.importMemory('weights');
    await expect(out.importMemory('wieghts', soon)).rejects.toThrow(
      /"wieghts". It has exported "weights"/,
    );
    await expect(here.accept(soon)).rejects.toThrow(/accept waited 0.03 s for a peer to connect/);

    await expect(here.createThread(soon).threadNotifyWait(5)).rejects.toThrow(/record notify 5/);
    // The wait that was given up must not take this record.
    await here.createThread().threadNotifyRecord(5);
    await here.createThread().threadNotifyWait(5);

    const thread = here.createThread(soon);
    const target = new Uint8Array(1);
    await Promise.all([
      expect(thread.recv(out, target)).rejects.toThrow(/^recv waited 0.03 s for the peer's send/),
      expect(thread.localCopy(target, Uint8Array.of(1))).rejects.toThrow(
        /Thread has ended.*recv waited/,
      ),
      expect(theirs.channelNotifyWait(back)).rejects.toMatchObject({ code: 'HCCL_E_REMOTE' }),
    ]);
    expect(target[0]).toBe(0);
  });

  test('a receive that does not match its send writes nothing', async () => {
    const { out, back, thread, theirs } = await pair({ transport: 'TCP' });
    const target = new Int32Array(2);
    await thread.send(out, Float32Array.of(1, 2));
    await expect(theirs.recv(back, target)).rejects.toThrow(/sent 2 fp32 .* takes 2 int32/);
    expect([out.transport, ...target]).toEqual(['TCP', 0, 0]);
  });

  test('two Threads cannot race for one message', async () => {
    const { here, out, back, thread, theirs } = await pair();
    const first = thread.recv(out, new Uint8Array(1));
    await expect(here.createThread().recv(out, new Uint8Array(1))).rejects.toThrow(
      /unfinished recv/,
    );
    await theirs.send(back, Uint8Array.of(7));
    expect([...(await first)]).toEqual([7]);
  });

  test('a tag can be exported again, and the old import does not reach the new memory', async () => {
    const { there, out, back, thread } = await pair();
    const old = there.registerMemory(Uint8Array.of(1));
    back.exportMemory('x', old);
    const stale = await out.importMemory('x');
    old.deregister();
    expect(() => back.exportMemory('x', old)).toThrow(/was deregistered/);
    for (const tag of ['x', 'later'])
      back.exportMemory(tag, there.registerMemory(Uint8Array.of(2)));
    await out.importMemory('later');
    const got = new Uint8Array(1);
    await expect(thread.read(got, stale)).rejects.toThrow(/has deregistered "x"/);
    await thread.read(got, await out.importMemory('x'));
    expect(got[0]).toBe(2);
  });

  test.each(['thread', 'out', 'here'] as const)('destroying %s ends what waits', async (what) => {
    const ends = await pair();
    const { out, back, thread, theirs } = ends;
    const waits = [
      thread.recv(out, new Uint8Array(1)),
      out.importMemory('x'),
      theirs.recv(back, new Uint8Array(1)),
    ];
    ends[what].destroy();
    ends[what][Symbol.dispose]();
    const codes = await Promise.all(
      waits.map((wait) => wait.catch((error: L3.HcclError) => error.code)),
    );
    expect(codes).toEqual(['HCCL_E_UNAVAIL', 'HCCL_E_UNAVAIL', 'HCCL_E_REMOTE']);
    await expect(thread.fence(out)).rejects.toThrow(/was destroyed/);
  });

  test('channels and Threads that are destroyed leave no descriptors open', async () => {
    const { here, there } = await pair();
    const descriptors = (): number => readdirSync('/proc/self/fd').length;
    const before = descriptors();
    for (let round = 0; round < 20; round++) {
      const [out, back] = await Promise.all([here.connect(there.descriptor), there.accept()]);
      const [thread, memory] = [here.createThread(), there.allocMemory(Uint8Array, 1)];
      back.exportMemory('x', memory);
      await Promise.all([thread.send(out, new Uint8Array(1)), thread.fence(out)]);
      if (out.transport !== 'TCP') await (await out.importMemory('x')).map();
      for (const each of [thread, out, back, memory]) each[Symbol.dispose]();
    }
    await expect.poll(descriptors, { timeout: 20_000 }).toBeLessThanOrEqual(before);
  });
});

test('connect says why it failed', async () => {
  const [here, gone] = [await open(), await open()];
  const waiting = gone.accept({ timeoutMs: Infinity });
  gone.destroy();
  await expect(waiting).rejects.toThrow(/endpoint was destroyed/);
  await expect(here.connect(gone.descriptor)).rejects.toThrow(/nothing listens there/);

  // A port of our own, at which first an endpoint listens, then another, and then a silent server.
  const silent = createServer((socket) => socket.on('error', () => {}).resume());
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  const { port } = silent.address() as AddressInfo;
  await expect(open({ port })).rejects.toThrow(/cannot listen .*EADDRINUSE/);
  await once(silent.close(), 'close');
  const first = await open({ port });
  first.destroy();
  const second = await open({ port });
  await expect(here.connect(first.descriptor)).rejects.toThrow(/secrets differ/);
  second.destroy();
  await once(silent.listen(port, '127.0.0.1'), 'listening');
  await expect(here.connect(first.descriptor, { timeoutMs: 50 })).rejects.toThrow(/waited 0.05 s/);
  silent.close();

  await expect(open({ addresses: ['localhost'] })).rejects.toThrow(/list of IP addresses/);
});
