/** The signals of pending calls. Each gets one listener, since Node warns of more than ten. */
export class CallSignals {
  readonly #users = new Map<AbortSignal, number>();

  constructor(private readonly onAbort: (reason: unknown) => void) {}

  add(signal: AbortSignal): void {
    const users = this.#users.get(signal) ?? 0;
    if (users === 0) signal.addEventListener('abort', this.#listener);
    this.#users.set(signal, users + 1);
  }

  remove(signal: AbortSignal): void {
    const users = this.#users.get(signal)! - 1;
    if (users > 0) return void this.#users.set(signal, users);
    this.#users.delete(signal);
    signal.removeEventListener('abort', this.#listener);
  }

  readonly #listener = (): void =>
    this.onAbort([...this.#users.keys()].find(({ aborted }) => aborted)?.reason);
}
