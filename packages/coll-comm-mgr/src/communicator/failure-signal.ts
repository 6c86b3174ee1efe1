import { getEventListeners } from 'node:events';

/** `comm.signal`. It tells when the failure reaches some code through it. */
export class FailureSignal {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;

  get hasListeners(): boolean {
    return getEventListeners(this.signal, 'abort').length > 0;
  }

  /** `onRead` is called whenever code looks at the signal's state afterwards. */
  fire(error: Error, onRead: () => void): void {
    this.#controller.abort(error);
    const throwIfAborted = (): never => {
      throw this.signal.reason;
    };
    Object.defineProperties(this.signal, {
      aborted: { get: () => (onRead(), true) },
      reason: { get: () => (onRead(), error) },
      throwIfAborted: { value: throwIfAborted },
    });
  }
}
