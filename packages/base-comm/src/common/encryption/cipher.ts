import { createCipheriv, createDecipheriv } from 'node:crypto';

export const TAG_BYTES = 16;

/** One end's keys, of 32 bytes each. */
export interface Keys {
  readonly outgoing: Uint8Array;
  readonly incoming: Uint8Array;
}

/** Noise's CipherState for AESGCM: one key, and a nonce that counts its messages. */
export class Cipher {
  readonly #nonce = Buffer.alloc(12);
  #count = 0n;

  constructor(private readonly key: Uint8Array) {}

  /** The ciphertext of each part, and then the tag. */
  encrypt(parts: readonly Uint8Array[], associated?: Uint8Array): Buffer[] {
    const cipher = createCipheriv('aes-256-gcm', this.key, this.#nextNonce());
    if (associated) cipher.setAAD(associated);
    const encrypted = parts.map((part) => cipher.update(part));
    cipher.final();
    return [...encrypted, cipher.getAuthTag()];
  }

  /** Nothing if the message is not the sender's next one, as it was sent. */
  decrypt(message: Uint8Array, associated?: Uint8Array): Buffer | undefined {
    if (message.length < TAG_BYTES) return undefined;
    const decipher = createDecipheriv('aes-256-gcm', this.key, this.#nextNonce());
    if (associated) decipher.setAAD(associated);
    decipher.setAuthTag(message.subarray(-TAG_BYTES));
    const plain = decipher.update(message.subarray(0, -TAG_BYTES));
    try {
      decipher.final();
      return plain;
    } catch {
      return undefined;
    }
  }

  #nextNonce(): Buffer {
    this.#nonce.writeBigUInt64BE(this.#count++, 4);
    return this.#nonce;
  }
}
