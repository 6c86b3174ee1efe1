/** What every rank must agree on in one call. */
export interface Signature {
  /** 32 bits that stand for `fields`. */
  readonly hash: number;
  /** A mismatch is reported by the first field that differs. */
  readonly fields: SignatureFields;
}

/** The facts of a call, by name. `operator` names the call. One that is `undefined` is left out. */
export type SignatureFields = Readonly<Record<string, string | number | undefined>>;

/** The signature with these fields. Their order counts. */
export function signatureOf(fields: SignatureFields): Signature {
  let hash = 0;
  for (const name in fields) {
    const value = fields[name];
    // The hash of `${name}=${value}`, without making that string.
    if (value !== undefined) hash = hashText(String(value), hashText('=', hashText(name, hash)));
  }
  return { hash, fields };
}

/** Mixes a 32-bit value into a hash. Different values always give different results. */
export function mixHash(hash: number, value: number): number {
  const mixed = Math.imul((hash + 0x3c6ef372) ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** A 32-bit hash of a text, the same on every host. It is not cryptographic. */
export function hashText(text: string, seed = 0): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = mixHash(hash, text.charCodeAt(i));
  return hash;
}
