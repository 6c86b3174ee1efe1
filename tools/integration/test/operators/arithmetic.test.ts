import { describe, expect, it } from 'vitest';
import { runJob } from './jobs.js';
import { decodeFloats, encodeFloats, typeNamed } from './oracle.js';

const check = (layout: string, sections: string[], env?: Record<string, string>) =>
  runJob('arithmetic-rank.ts', layout, sections, env);

describe('arithmetic, with every algorithm', () => {
  it('has an oracle that knows the 16-bit floats', () => {
    const bitsOf = (name: string, values: number[]) => [
      ...new Uint16Array(encodeFloats(typeNamed(name), values).buffer),
    ];
    expect(bitsOf('fp16', [1, -2, 65504, 65520, 2 ** -24, 2049, 2051])).toEqual([
      0x3c00, 0xc000, 0x7bff, 0x7c00, 0x0001, 0x6800, 0x6802,
    ]);
    expect(bitsOf('bf16', [1, -0, 3.140625])).toEqual([0x3f80, 0x8000, 0x4049]);
    const bytes = new Uint8Array(Uint16Array.of(0x7bff, 0x8001, 0x7c01).buffer);
    expect(decodeFloats(typeNamed('fp16'), bytes)).toEqual([65504, -(2 ** -24), NaN]);
  });

  it('gives the same bits on all ranks, with either executor, and in a rerun', async () => {
    const digests = [
      ...(await check('aAbb', ['sameBits'])),
      ...(await check('aAbb', ['sameBits'])),
    ];
    expect(digests).toEqual(Array(8).fill(digests[0]));
  });

  it('wraps integers, follows Math.min and Math.max, and rounds halves once', async () => {
    expect(await check('aaB', ['wrapping', 'nanAndZero', 'roundsOnce'])).toHaveLength(3);
  });

  it('equals a plain loop in strict mode', async () => {
    const env = { HCCL_DETERMINISTIC: 'strict' };
    expect(await check('aBa', ['rankOrder', 'roundsOnce'], env)).toHaveLength(3);
  });
});
