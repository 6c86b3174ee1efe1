/** A queue. An array's `shift` takes linear time once it holds some ten thousand items. */
export class Fifo<Item> {
  #items: (Item | undefined)[] = [];
  #head = 0;

  get length(): number {
    return this.#items.length - this.#head;
  }

  /** 0 is the oldest. */
  at(index: number): Item | undefined {
    return this.#items[this.#head + index];
  }

  /** -1 if it is not there. */
  indexOf(item: Item): number {
    return Math.max(-1, this.#items.indexOf(item, this.#head) - this.#head);
  }

  push(item: Item): void {
    this.#items.push(item);
  }

  shift(): Item | undefined {
    if (this.length === 0) return undefined;
    const item = this.#items[this.#head];
    this.#items[this.#head++] = undefined;
    if (this.#head >= this.length) {
      this.#items.splice(0, this.#head);
      this.#head = 0;
    }
    return item;
  }

  /** Empties it. */
  drain(): Item[] {
    const items = this.#items.slice(this.#head) as Item[];
    this.#items = [];
    this.#head = 0;
    return items;
  }
}
