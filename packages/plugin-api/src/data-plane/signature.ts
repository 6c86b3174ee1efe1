/** What every rank must agree on in one call. */
export interface Signature {
  readonly hash: number;
  /** A mismatch is reported by the first field that differs. */
  readonly fields: SignatureFields;
}

export type SignatureFields = Readonly<Record<string, string | number | undefined>>;

export function signatureOf(fields: SignatureFields): Signature {
  let hash = 0;
  for (const name in fields) {
    const value = fields[name];
    // The hash of `${name}=${value}`, without making that string.
    if (value !== undefined) hash = hashText(String(value), hashText('=', hashText(name, hash)));
  }
  return { hash, fields };
}

/** Folds a 32-bit value into a hash. Different values always give different results. */
export function mixHash(hash: number, value: number): number {
  const mixed = Math.imul((hash + 0x3c6ef372) ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashText(text: string, seed = 0): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = mixHash(hash, text.charCodeAt(i));
  return hash;
}
