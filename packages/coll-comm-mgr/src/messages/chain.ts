export interface Chained<Item> {
  previous: Item | undefined;
  next: Item | undefined;
}

/** A queue from which any item can leave at once. A `Set` steps over its deleted items. */
export class Chain<Item extends Chained<Item>> {
  first: Item | undefined;
  #last: Item | undefined;

  push(item: Item): void {
    item.previous = this.#last;
    if (this.#last) this.#last.next = item;
    else this.first = item;
    this.#last = item;
  }

  /** The item keeps its `next`, so that a loop over the chain can go on. */
  remove({ previous, next }: Item): void {
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
  }
}
