// WebGPU's constants. Under Node.js they are globals only if the program has made them so.
export const USAGE = {
  MAP_READ: 0x1,
  MAP_WRITE: 0x2,
  COPY_SRC: 0x4,
  COPY_DST: 0x8,
  STORAGE: 0x80,
} as const;

export const MAP_MODE = { read: 0x1, write: 0x2 } as const;

/** Copies move whole words. */
export const WORD_BYTES = 4;

export const wordBelow = (byte: number): number => byte - (byte % WORD_BYTES);
export const wordAbove = (byte: number): number => wordBelow(byte + WORD_BYTES - 1);
