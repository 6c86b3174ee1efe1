type Action = () => void;

/** Simulated time. Ranks move in step, so the actions of one instant share a place in the heap. */
export class Agenda {
  /** In seconds. */
  now = 0;
  readonly #actions = new Map<number, Action[]>();
  readonly #heap: number[] = [];
  readonly #last: Action[] = [];

  at(time: number, action: Action): void {
    const actions = this.#actions.get(time);
    if (actions) return void actions.push(action);
    this.#actions.set(time, [action]);
    const heap = this.#heap;
    let hole = heap.length;
    for (let parent; hole > 0 && heap[(parent = (hole - 1) >> 1)] > time; hole = parent) {
      heap[hole] = heap[parent];
    }
    heap[hole] = time;
  }

  /** For a decision that must see all else that happens in this instant. */
  lastNow(action: Action): void {
    this.#last.push(action);
  }

  /** Runs until nothing is left. `settle` follows the last action of each instant. */
  run(settle: Action): void {
    while (this.#heap.length > 0) {
      this.now = this.#takeEarliest();
      for (const action of this.#actions.get(this.now)!) action();
      this.#actions.delete(this.now);
      while (this.#last.length > 0) this.#last.pop()!();
      settle();
    }
  }

  #takeEarliest(): number {
    const heap = this.#heap;
    const earliest = heap[0];
    const last = heap.pop()!;
    if (heap.length === 0) return earliest;
    let hole = 0;
    for (let child; (child = 2 * hole + 1) < heap.length; hole = child) {
      if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
      if (heap[child] >= last) break;
      heap[hole] = heap[child];
    }
    heap[hole] = last;
    return earliest;
  }
}
