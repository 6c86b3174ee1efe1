import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack } from '../src/packing.js';
import { STAGING_BYTES } from '../src/staging-pool.js';

const memory = new Uint8Array(3 * STAGING_BYTES);
const length = fc.oneof(
  fc.nat(9),
  fc.nat(memory.length),
  fc.integer({ min: STAGING_BYTES - 9, max: STAGING_BYTES }),
);

test('every byte gets one place in a staging buffer, in words of its own copy', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(99), length)), (ranges) => {
      const copies = ranges.map(([byteOffset, bytes], buffer) => ({
        buffer: buffer as never,
        byteOffset,
        host: memory.subarray(0, bytes),
      }));
      const placed = ranges.map(() => 0);
      for (const { pieces, bytes } of pack(copies)) {
        let free = 0;
        for (const { buffer, byteOffset, host, at } of pieces) {
          expect([byteOffset, host.byteOffset]).toEqual([
            ranges[+buffer][0] + placed[+buffer],
            placed[+buffer],
          ]);
          expect(at).toBe(free + (byteOffset % 4));
          free = Math.ceil((at + host.length) / 4) * 4;
          placed[+buffer] += host.length;
        }
        expect(bytes).toBe(free);
        expect(bytes).toBeLessThanOrEqual(STAGING_BYTES);
      }
      expect(placed).toEqual(ranges.map(([, bytes]) => bytes));
    }),
    { seed: 1 },
  );
});
