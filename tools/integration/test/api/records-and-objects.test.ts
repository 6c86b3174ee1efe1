import { allGatherObject, allReduce, broadcast, broadcastObject } from '@hccl/ops';
import { describe, expect, test } from 'vitest';
import { numbered, useRanks } from './ranks.js';

const { each } = useRanks(2);

describe('a record', () => {
  class Private {
    readonly #w = numbered(0, 2);
    get w() {
      return this.#w;
    }
  }
  class Partly extends Private {
    readonly b = numbered(0, 2);
  }

  test.each([
    ['getters of a class', () => new Private(), /\["w"\] is behind a getter/],
    ['getters beside its own arrays', () => new Partly(), /\["w"\] is behind a getter/],
    [
      'a getter that copies',
      () => ({
        get w() {
          return numbered(0, 2);
        },
      }),
      /behind a getter/,
    ],
    ['inherited arrays', () => Object.create({ w: numbered(0, 2) }), /not an own, enumerable/],
    ['arrays under symbols', () => ({ [Symbol('w')]: numbered(0, 2) }), /not an own, enumerable/],
    [
      'only methods',
      () =>
        new (class {
          arrays() {}
        })(),
      /holds no arrays of its own/,
    ],
    ['the entries of a Map', () => new Map([['w', numbered(0, 2)]]), /is a Map/],
  ])('with %s is refused', (_, make, reason) =>
    each(async (comm) => {
      await expect(allReduce(comm, make())).rejects.toThrow(reason);
      await expect(broadcast(comm, make())).rejects.toThrow(reason);
      const asOut = allReduce(comm, { w: numbered(0, 2) }, { out: make() });
      await expect(asOut).rejects.toMatchObject({ code: 'HCCL_E_PARA', fatal: false });
    }),
  );

  test('may hold lists and records, which are matched by key', () =>
    each(async (comm, rank) => {
      const [w, b, n] = [Float32Array.of(rank, 1), Float64Array.of(2 * rank), Int32Array.of(5)];
      const layer = rank === 0 ? { w, b } : { b, w };
      const out = { layers: [{ w: w.slice(), b: b.slice() }, []], counts: [[n.slice()]] };
      expect(await allReduce(comm, { layers: [layer, []], counts: [[n]] }, { out })).toBe(out);
      expect(out).toEqual({
        layers: [{ w: Float32Array.of(1, 2), b: Float64Array.of(2) }, []],
        counts: [[Int32Array.of(10)]],
      });
      await broadcast(comm, [{ layer }], { root: 1 });
      expect([...w, ...b]).toEqual([1, 1, 2]);
    }));

  test('that is nested has each mistake named by its path', () =>
    each(async (comm) => {
      const w = numbered(0, 2);
      const cycle: object[] = [];
      cycle.push({ cycle });
      for (const [data, options, reason] of [
        [{ a: [w, null] }, {}, 'data["a"][1] is null'],
        [{ a: [new Private()] }, {}, 'data["a"][0]["w"] is behind a getter'],
        [{ a: [w], b: { w } }, {}, 'data["a"][0] and data["b"]["w"] overlap'],
        [{ a: [w] }, { out: { a: w.slice() } }, 'the same keys as data'],
        [cycle, {}, 'contains itself'],
      ] as never[][]) {
        await expect(allReduce(comm, data, options)).rejects.toThrow(reason);
      }
    }));

  test('may be empty, or of a class whose arrays are its fields', () =>
    each(async (comm, rank) => {
      class Fields {
        readonly w = numbered(rank, 2);
        get first() {
          return this.w.subarray(0, 1);
        }
        get loss() {
          throw new Error('not yet');
        }
      }
      expect(await allReduce(comm, {})).toEqual({});
      expect([...(await allReduce(comm, new Fields() as never)).w]).toEqual([10, 12]);
    }));
});

describe('an object', () => {
  const layoutOf = (view) => [
    view.constructor,
    view.byteOffset,
    view.byteLength,
    [...new Uint8Array(view.buffer)],
  ];

  function viewsOf(rank) {
    const whole = numbered(rank, 600);
    const growing = new ArrayBuffer(8, { maxByteLength: 16 });
    return {
      alone: numbered(rank, 3, Float64Array),
      whole,
      again: whole,
      part: whole.subarray(2, 5),
      bytes: new DataView(whole.buffer, 4, 3),
      none: new BigInt64Array(0),
      tracking: new Uint16Array(growing),
      steady: new Uint16Array(growing, 0, 4),
    };
  }

  test('has views as after structuredClone', () =>
    each(async (comm, rank) => {
      const received = [
        await broadcastObject(comm, viewsOf(rank), { root: 1 }),
        ...(await allGatherObject(comm, viewsOf(rank))),
      ];
      for (const [index, got] of received.entries()) {
        const expected = structuredClone(viewsOf([1, 0, 1][index]));
        for (const { tracking } of [got, expected]) tracking.buffer.resize(12);
        expect(Object.values(got).map(layoutOf)).toEqual(Object.values(expected).map(layoutOf));
        expect(got.again).toBe(got.whole);
        expect(got.part.buffer).toBe(got.whole.buffer);
      }
    }));

  test('takes only the bytes of a Buffer or of a view of shared memory', () =>
    each(async (comm, rank) => {
      const shared = new Int8Array(new SharedArrayBuffer(8), 2, 2).fill(rank + 1);
      const [, got] = await allGatherObject(comm, [Buffer.from([rank, 7]), shared]);
      expect(got.map(layoutOf)).toEqual([
        [Buffer, 0, 2, [1, 7]],
        [Int8Array, 0, 2, [2, 2]],
      ]);
    }));

  test('is refused if it cannot be cloned', () =>
    each(async (comm) => {
      for (const value of [() => 1, new MessageChannel().port1]) {
        await expect(allGatherObject(comm, { value })).rejects.toMatchObject({
          code: 'HCCL_E_PARA',
        });
      }
    }));
});
