import { describe, expect, it } from 'vitest';
import { compile, defineKernel, needsOf, openMission } from '../src/index.js';
import { Ccu } from '../src/internal.js';
import { channelPair, newEngine, newMission } from './support.js';

const accumulate = defineKernel({
  name: 'accumulate',
  dtype: 'int32',
  parameters: { count: 'scalar' },
  record(k, { count }) {
    const totals = k.buffer(2000);
    k.localReduce(totals, k.input, count);
    k.localCopy(k.output, totals, count);
  },
});

it('launches run in order, each with its own arguments, and share the on-chip buffers', async () => {
  const kernel = newMission().register(accumulate);
  const resizable = new Int32Array(new ArrayBuffer(12, { maxByteLength: 12 }));
  const outputs = [new Int32Array(3), new Int32Array(3), resizable];
  const launches = outputs.map((out, i) =>
    kernel.launch({ count: i + 1 }, Int32Array.of(1, 10, 100), out),
  );
  kernel.release();
  await Promise.all(launches);
  expect(outputs.map(String)).toEqual(['1,0,0', '2,10,0', '3,20,100']);
  await expect(kernel.launch({ count: 1 }, outputs[0])).rejects.toThrow('released');
});

describe('overlap that depends on the launch', () => {
  const twoCopies = defineKernel({
    name: 'twoCopies',
    dtype: 'int32',
    parameters: { first: 'scalar', second: 'scalar' },
    record(k, { first, second }) {
      k.together(() => {
        k.localCopy(k.output.add(first), k.input, 2);
        k.localCopy(k.output.add(second), k.input, 2);
      });
    },
  });
  const numbers = () => Int32Array.of(1, 2, 3, 4, 5, 6);

  it('is none where a copy has nothing to do', async () => {
    const data = numbers();
    await newMission().register(twoCopies).launch({ first: 0, second: 2 }, data);
    expect([...data]).toEqual([1, 2, 1, 2, 5, 6]);
  });

  it.each([
    [{ first: 2, second: 3 }, 'one task writes memory that another uses'],
    [{ first: 0, second: 1 }, 'overlaps its target without being it'],
  ])('fails the launch with %o before it moves a byte', async (args, message) => {
    const data = numbers();
    await expect(newMission().register(twoCopies).launch(args, data)).rejects.toThrow(message);
    expect(data).toEqual(numbers());
  });
});

it('a receiver learns its counts from a message', async () => {
  const ends = await channelPair('native');
  const sender = newMission().register(
    {
      name: 'sendRuns',
      dtype: 'uint32',
      parameters: { lengths: 3 },
      record(k, { lengths }) {
        const [header, at] = [k.buffer(1), k.variable(0)];
        k.for(0, lengths.length, (i) => {
          k.store('uint32', header, 0, lengths.at(i));
          k.send(1, header, 1);
          k.send(1, k.input.add(at), lengths.at(i));
          at.set(at.add(lengths.at(i)));
        });
      },
    },
    () => ends[0],
  );
  const receiver = newMission().register(
    {
      name: 'stackRuns',
      dtype: 'uint32',
      parameters: { end: 'scalar' },
      record(k, { end }) {
        const [header, at] = [k.buffer(1), k.variable(end)];
        k.for(0, 3, () => {
          k.recv(0, header, 1);
          const length = k.load('uint32', header);
          at.set(at.sub(length));
          k.recv(0, k.output.add(at), length);
        });
      },
    },
    () => ends[1],
  );
  for (const lengths of [
    [2, 0, 3],
    [40_000, 1, 9000],
  ]) {
    const [first, second, third] = lengths;
    const data = Uint32Array.from({ length: first + second + third }, (_, i) => 7 * i + 1);
    const out = new Uint32Array(data.length);
    await Promise.all([
      sender.launch({ lengths }, data),
      receiver.launch({ end: out.length }, out),
    ]);
    const runs = [
      data.subarray(first + second),
      data.subarray(first, first + second),
      data.subarray(0, first),
    ];
    expect(out.join()).toBe(runs.flatMap((run) => [...run]).join());
  }
});

it('remote addresses and events reach exposed memory, and nothing else', async () => {
  const [near, far] = await channelPair('native', true);
  const owner = newEngine();
  const memory = Float64Array.of(1, 2, 3, 4, 5, 6);
  owner.expose(far, 9, memory);
  const copyWhenTold = new Ccu().openMission(owner.createThread()).register(
    {
      name: 'copyWhenTold',
      dtype: 'fp64',
      parameters: {},
      record(k) {
        k.event(5, 0).wait();
        k.localCopy(k.output, k.input, 6);
      },
    },
    () => far,
  );
  const visit = newMission().register(
    {
      name: 'visit',
      dtype: 'fp64',
      parameters: { at: 'scalar' },
      record(k, { at }) {
        const there = k.remote(1, 9).add(at);
        k.read(k.output, there, 2);
        k.readReduce(k.output, there.add(2), 2);
        k.write(there, k.input, 2);
        k.writeReduce(there.add(2), k.input, 2);
        k.fence(1);
        k.event(5, 1).record();
      },
    },
    () => near,
  );
  const [seen, fetched, given] = [
    new Float64Array(6),
    new Float64Array(2),
    Float64Array.of(10, 20),
  ];
  await Promise.all([
    copyWhenTold.launch({}, memory, seen),
    visit.launch({ at: 1 }, given, fetched),
  ]);
  expect([fetched.join(), seen.join()]).toEqual(['6,8', '1,10,20,14,25,6']);
  await expect(visit.launch({ at: 5 }, given, fetched)).rejects.toThrow('not exposed');
});

it('an endless loop holds up no other mission, and ends with its engine', async () => {
  const [ccu, engine] = [new Ccu(), newEngine()];
  const [one, other] = [0, 1].map(() => ccu.openMission(engine.createThread()));
  const base = { dtype: 'uint8', parameters: {} } as const;
  const spin = one.register({
    ...base,
    name: 'spin',
    record(k) {
      const zero = k.variable(0);
      k.event(1).record();
      k.while(
        () => zero.eq(0),
        () => undefined,
      );
    },
  });
  const wait = other.register({ ...base, name: 'wait', record: (k) => k.event(1).wait() });
  const spinning = spin.launch({}, new Uint8Array(0));
  await wait.launch({}, new Uint8Array(0));
  engine.close();
  await expect(spinning).rejects.toMatchObject({ code: 'HCCL_E_UNAVAIL' });
});

describe('quotas', () => {
  const needs = needsOf(compile(accumulate));

  it.each(['instructions', 'registers', 'buffers'] as const)(
    '%s run out, and come back',
    (name) => {
      const ccu = new Ccu({ [name]: 2 * needs[name] - 1 });
      const mission = ccu.openMission(newEngine().createThread());
      const first = mission.register(accumulate);
      expect(() => mission.register(accumulate)).toThrow(`out of ${name}`);
      expect(ccu.used).toEqual({ ...needs, missions: 1 });
      first.release();
      first.release();
      mission.register(accumulate);
      mission.close();
      expect(Object.values(ccu.used)).toEqual([0, 0, 0, 0]);
    },
  );

  it('missions run out, and come back', () => {
    const [ccu, engine] = [new Ccu({ missions: 1 }), newEngine()];
    const first = ccu.openMission(engine.createThread());
    expect(() => ccu.openMission(engine.createThread())).toThrow('out of missions');
    first.close();
    expect(() => first.register(accumulate)).toThrow('closed');
    ccu.openMission(engine.createThread());
  });

  it('are not spent on a kernel that cannot be loaded', () => {
    const ccu = new Ccu();
    const mission = ccu.openMission(newEngine().createThread());
    expect(() => mission.register({ ...accumulate, dtype: 'int128' })).toThrow('cannot be reduced');
    expect(() => mission.register({ ...accumulate, record: (k) => k.fence(4) })).toThrow('peer 4');
    expect(ccu.used.instructions).toBe(0);
  });

  it('must be whole numbers of known resources', () => {
    expect(() => new Ccu({ missions: -1 })).toThrow('missions is not valid');
    expect(() => new Ccu({ register: 1 } as never)).toThrow('register is not valid');
  });
});

it('needs a native engine', () => {
  expect(() => new Ccu().openMission(newEngine('typescript').createThread())).toThrow(
    'native engine',
  );
});

it('a mission of its own runs kernels within its quota, until it is destroyed', async () => {
  const mission = openMission({ quota: { buffers: 2 } });
  const kernel = mission.register(accumulate);
  const data = Int32Array.of(1, 10, 100);
  await kernel.launch({ count: 3 }, data);
  await kernel.launch({ count: 2 }, data);
  expect(String(data)).toBe('2,20,100');
  expect(() => mission.register(accumulate)).toThrow('out of buffers');
  mission.destroy();
  await expect(kernel.launch({ count: 1 }, data)).rejects.toThrow('released');
});
