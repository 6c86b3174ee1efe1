const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** Conversions between a 16-bit format and fp32. `narrow` rounds to the nearest, ties to even. */
export interface HalfFormat {
  readonly widen: (half: number) => number;
  readonly narrow: (value: number) => number;
}

export const bf16: HalfFormat = {
  widen(half) {
    bits[0] = half << 16;
    return float[0];
  },
  narrow(value) {
    if (Number.isNaN(value)) return 0x7fc0;
    float[0] = value;
    return (bits[0] + 0x7fff + ((bits[0] >>> 16) & 1)) >>> 16;
  },
};

export const fp16: HalfFormat = {
  widen(half) {
    const magnitude = (half & 0x7fff) << 13;
    const special = magnitude >= 0x0f800000;
    bits[0] = magnitude | (special ? 0x7f800000 : 0) | ((half & 0x8000) << 16);
    return float[0] * 2 ** 112;
  },
  narrow(value) {
    if (Number.isNaN(value)) return 0x7e00;
    float[0] = value;
    const sign = (bits[0] >>> 16) & 0x8000;
    const magnitude = bits[0] & 0x7fffffff;
    if (magnitude >= 0x47800000) return sign | 0x7c00;
    if (magnitude >= 0x38800000) {
      return sign | ((magnitude - 0x38000000 + 0xfff + ((magnitude >>> 13) & 1)) >>> 13);
    }
    // Adding 0.5 leaves a subnormal's rounded significand in the low bits.
    float[0] = Math.abs(value) + 0.5;
    return sign | (bits[0] - 0x3f000000);
  },
};
