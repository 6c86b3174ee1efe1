const MOST_REMEMBERED = 1024;

/**
 * Finds the communicator that a peer's request is for. A faster peer may ask before this rank has
 * made it, and a slower one after this rank has destroyed it.
 */
export class GroupRouter<Open, Closed> {
  readonly open = new Map<string, Open>();
  readonly closed = new Map<string, Closed>();
  readonly #early = new Map<string, ((target: Open | undefined) => void)[]>();

  /** Calls `handle` once the communicator exists, or with `undefined` if it never will again. */
  route(id: string, handle: (target: Open | undefined) => void): void {
    if (this.open.has(id) || this.closed.has(id)) handle(this.open.get(id));
    else this.#early.set(id, [...(this.#early.get(id) ?? []), handle]);
  }

  add(id: string, target: Open): void {
    this.open.set(id, target);
    this.#release(id);
  }

  retire(id: string, remains: Closed): void {
    this.open.delete(id);
    this.closed.set(id, remains);
    if (this.closed.size > MOST_REMEMBERED) this.closed.delete(this.closed.keys().next().value!);
    if (this.open.size === 0) for (const early of this.#early.keys()) this.#release(early);
  }

  #release(id: string): void {
    const handlers = this.#early.get(id) ?? [];
    this.#early.delete(id);
    for (const handle of handlers) handle(this.open.get(id));
  }
}
