import { Fifo } from '@hcomm/base-comm/internal';
import { bytesOf, HcclError, type Signature, type TypedArray } from '@hcomm/plugin-api';
import type { Call, CallHost } from './call.js';

/** A rank's sends to itself. Each is copied, so that it needs no receive to end. */
export class SelfTransfers {
  readonly #sent = new Fifo<{ signature: Signature; bytes: Uint8Array }>();
  readonly #receives = new Fifo<{ signature: Signature; data: TypedArray; call: Call }>();

  constructor(private readonly host: CallHost) {}

  /** Whether the next receive would end at once. */
  get ready(): boolean {
    return this.#sent.length > 0;
  }

  send(signature: Signature, data: TypedArray): void {
    this.#sent.push({ signature, bytes: bytesOf(data).slice() });
    this.#pair();
  }

  receive(signature: Signature, data: TypedArray, call: Call): void {
    this.#receives.push({ signature, data, call });
    this.#pair();
  }

  clear(): void {
    this.#sent.drain();
    this.#receives.drain();
  }

  #pair(): void {
    if (this.#sent.length === 0 || this.#receives.length === 0) return;
    const { signature: sent, bytes } = this.#sent.shift()!;
    const { signature: expected, data, call } = this.#receives.shift()!;
    const names = Object.keys({ ...sent.fields, ...expected.fields });
    const field = names.find((name) => sent.fields[name] !== expected.fields[name]);
    if (field) {
      const [one, other] = [sent, expected].map(({ fields }) => fields[field] ?? 'not given');
      const message = `A send of this rank to itself and its receive disagree: ${field} is ${one} on the send but ${other} on the receive.`;
      return this.host.giveUp(new HcclError('HCCL_E_PARA', message));
    }
    const lost = data.byteLength < bytes.length;
    if (!lost) bytesOf(data).set(bytes);
    call.launchEnded(lost ? { kind: 'lostArray' } : undefined);
    call.settle();
  }
}
