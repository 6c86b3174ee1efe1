// Noise_NNpsk0_25519_AESGCM_SHA256, as in revision 34 of the Noise Protocol Framework:
//   -> psk, e
//   <- e, ee
import {
  createHash,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  hkdfSync,
  type KeyObject,
} from 'node:crypto';
import { Cipher, type Keys } from '../../common/encryption/cipher.js';

/** It has just the length of a hash, so it is the first one. */
const PROTOCOL = Buffer.from('Noise_NNpsk0_25519_AESGCM_SHA256');
const KEY_BYTES = 32;
const EMPTY = Buffer.alloc(0);

export interface KeyPair {
  readonly publicKey: { readonly x: string };
  readonly privateKey: KeyObject;
}

// Node's types lack this form. Exporting the key afterwards can deadlock with the collector.
const generate = generateKeyPairSync as unknown as (type: string, options: object) => KeyPair;

export class NoiseHandshake {
  #hash: Buffer = PROTOCOL;
  #chainingKey: Buffer = PROTOCOL;
  #peer: KeyObject | undefined;
  #first = true;

  constructor(
    private readonly initiator: boolean,
    prologue: Uint8Array,
    presharedKey: Uint8Array,
    private readonly ephemeral = generate('x25519', { publicKeyEncoding: { format: 'jwk' } }),
  ) {
    this.#mixHash(prologue);
    this.#mixHash(this.#mixKey(presharedKey));
  }

  write(payload: Uint8Array): Buffer {
    const own = Buffer.from(this.ephemeral.publicKey.x, 'base64url');
    const sealed = Buffer.concat(this.#cipherAfter(own).encrypt([payload], this.#hash));
    this.#mixHash(sealed);
    return Buffer.concat([own, sealed]);
  }

  /** The payload, if the peer has the same prologue and pre-shared key. */
  read(message: Buffer): Buffer | undefined {
    const [theirs, sealed] = [message.subarray(0, KEY_BYTES), message.subarray(KEY_BYTES)];
    try {
      const key = { kty: 'OKP', crv: 'X25519', x: theirs.toString('base64url') };
      this.#peer = createPublicKey({ key, format: 'jwk' });
      const payload = this.#cipherAfter(theirs).decrypt(sealed, this.#hash);
      this.#mixHash(sealed);
      return payload;
    } catch {
      // The key is too short, or of low order.
      return undefined;
    }
  }

  /** Noise's Split(). Each label gives keys of its own, so that no two users share a nonce. */
  split(label = ''): Keys {
    const [first, second] = this.#derive(EMPTY, label);
    return this.initiator
      ? { outgoing: first, incoming: second }
      : { outgoing: second, incoming: first };
  }

  /** A message's tokens: `e`, and in the second message also `ee`. */
  #cipherAfter(ephemeral: Buffer): Cipher {
    this.#mixHash(ephemeral);
    let key = this.#mixKey(ephemeral);
    const { privateKey } = this.ephemeral;
    if (!this.#first) key = this.#mixKey(diffieHellman({ privateKey, publicKey: this.#peer! }));
    this.#first = false;
    return new Cipher(key);
  }

  #mixHash(data: Uint8Array): void {
    this.#hash = createHash('sha256').update(this.#hash).update(data).digest();
  }

  #mixKey(material: Uint8Array): Buffer {
    const [chainingKey, key] = this.#derive(material);
    this.#chainingKey = chainingKey;
    return key;
  }

  #derive(material: Uint8Array, label = ''): [Buffer, Buffer] {
    const both = Buffer.from(hkdfSync('sha256', material, this.#chainingKey, label, 2 * KEY_BYTES));
    return [both.subarray(0, KEY_BYTES), both.subarray(KEY_BYTES)];
  }
}
