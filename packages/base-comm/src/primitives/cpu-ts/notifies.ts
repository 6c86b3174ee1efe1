/** Counting signals: each wait consumes one record. */
export class Notifies {
  readonly #counts: number[] = [];
  #waiting: { notify: number; resolve: () => void; reject: (why: Error) => void }[] = [];
  #ended: Error | undefined;

  record(notify: number): void {
    const first = this.#waiting.findIndex((each) => each.notify === notify);
    if (first < 0) this.#counts[notify] = (this.#counts[notify] ?? 0) + 1;
    else this.#waiting.splice(first, 1)[0].resolve();
  }

  async wait(notify: number): Promise<void> {
    if (this.#counts[notify] > 0) {
      this.#counts[notify]--;
      return;
    }
    if (this.#ended) throw this.#ended;
    await new Promise<void>((resolve, reject) => this.#waiting.push({ notify, resolve, reject }));
  }

  /** No more records will come. */
  end(why: Error): void {
    this.#ended = why;
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }
}
