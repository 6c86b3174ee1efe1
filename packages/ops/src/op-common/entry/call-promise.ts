import type { Pending } from '@hcomm/plugin-api';

/**
 * The promise of a call that has to wait. It tells a call that the program waits for from one that
 * it has only started: `await` and `then` both look up a promise's constructor.
 */
class CallPromise<T> extends Promise<T> {
  #onAwaited: (() => void) | undefined;

  static {
    void Object.defineProperty(this.prototype, 'constructor', {
      get(this: object) {
        if (#onAwaited in this) this.#onAwaited?.();
        return Promise;
      },
    });
  }

  static of<T>(outcome: Promise<T>, onAwaited: (() => void) | undefined): Promise<T> {
    const promise = new CallPromise<T>((resolve, reject) => void outcome.then(resolve, reject));
    promise.#onAwaited = onAwaited;
    return promise;
  }

  /** Handling its failure is not waiting for it. */
  override catch<B>(onRejected?: ((reason: unknown) => B | PromiseLike<B>) | null): Promise<T | B> {
    const onAwaited = this.#onAwaited;
    this.#onAwaited = undefined;
    const next = super.catch(onRejected);
    this.#onAwaited = onAwaited;
    return CallPromise.of(next, onAwaited);
  }
}

/** `outcome` follows the promise of `pending`. */
export function trackAwaiting<T>(pending: Pending | undefined, outcome: Promise<T>): Promise<T> {
  if (!pending?.setAwaited) return outcome;
  pending.setAwaited(false);
  return CallPromise.of(outcome, () => pending.setAwaited!(true));
}
