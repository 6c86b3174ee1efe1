import type { Agenda } from './agenda.js';

/** A message's place in a queue for a port. */
export interface Turn {
  /** `go` is called when the port is free and no earlier message is ready. */
  request(go: () => void): void;
  release(): void;
}

/** Lets the messages of one step through a port one at a time, in the order of their tasks. */
export class Turns {
  #issued = 0;
  #busy = false;
  #sorted = true;
  /** The next to go is the last. */
  readonly #ready: { readonly place: number; readonly go: () => void }[] = [];

  constructor(private readonly agenda: Agenda) {}

  next(): Turn {
    const place = this.#issued++;
    return {
      request: (go) => {
        this.#ready.push({ place, go });
        this.#sorted = false;
        this.agenda.lastNow(this.#grant);
      },
      release: () => {
        this.#busy = false;
        this.agenda.lastNow(this.#grant);
      },
    };
  }

  readonly #grant = (): void => {
    if (this.#busy || this.#ready.length === 0) return;
    if (!this.#sorted) this.#ready.sort((a, b) => b.place - a.place);
    this.#sorted = this.#busy = true;
    this.#ready.pop()!.go();
  };
}
