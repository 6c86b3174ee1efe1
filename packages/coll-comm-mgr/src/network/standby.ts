// Nobody can dial a rank behind NAT. So it keeps connections standing by at its peers, and a peer
// takes one where it would dial.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Connection, DialError, type Endpoint } from '@hcomm/base-comm/internal';
import type { Port } from '../common/member.js';

export interface StandbyRequest {
  readonly type: 'standby';
  /** A world rank. */
  readonly from: number;
  readonly port: Port;
}

/** The oldest is never taken. Its orderly end shows what a refusal would: the listener is gone. */
export const STANDING_BY = 2;
const RETRY_MS = 1000;

/** Keeps one connection standing by, and gives `endpoint` the requests that come on it. */
export async function standBy(
  dial: () => Promise<Connection>,
  request: StandbyRequest,
  endpoint: Endpoint,
  closing: AbortSignal,
): Promise<void> {
  while (!closing.aborted) {
    let connection: Connection | undefined;
    const close = (): void => connection?.close();
    closing.addEventListener('abort', close);
    try {
      connection = await dial();
      connection.socket.unref();
      connection.send(request);
      endpoint.serve(connection, await connection.next());
    } catch (error) {
      close();
      if (error instanceof DialError && error.listenerGone) return;
      await sleep(RETRY_MS, undefined, { ref: false });
    } finally {
      closing.removeEventListener('abort', close);
    }
  }
}

/** The connections that one peer keeps standing by for one of its ports. */
export class Standbys {
  readonly #idle: Connection[] = [];
  readonly #waiting = new Set<() => void>();
  #gone = false;

  add(connection: Connection): void {
    this.#idle.push(connection);
    this.#changed(false);
    void connection.ended.then(() => {
      const at = this.#idle.indexOf(connection);
      if (at < 0) return;
      this.#idle.splice(at, 1);
      this.#changed(this.#gone || connection.socket.readableEnded);
      connection.close();
    });
  }

  /** `onConnect` is called once the peer is known to get through, however busy it is now. */
  async take(signal: AbortSignal, onConnect: () => void): Promise<Connection> {
    while (!signal.aborted) {
      if (this.#gone) throw new DialError('refused', 'it has closed them');
      if (this.#idle.length > 0) onConnect();
      if (this.#idle.length >= STANDING_BY) return this.#idle.pop()!;
      let wake!: () => void;
      const woken = new Promise<void>((resolve) => (wake = resolve));
      this.#waiting.add(wake);
      signal.addEventListener('abort', wake);
      await woken;
      this.#waiting.delete(wake);
      signal.removeEventListener('abort', wake);
    }
    throw new DialError('aborted', 'none came');
  }

  close(): void {
    for (const connection of this.#idle.splice(0)) connection.close();
  }

  #changed(gone: boolean): void {
    this.#gone = gone;
    for (const wake of this.#waiting) wake();
  }
}
