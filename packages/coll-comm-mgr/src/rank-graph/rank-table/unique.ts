import type { Fields } from './fields.js';
import { show } from './show.js';

/** The values that one field has taken, none of which may come twice. */
export class Unique<Value extends string | number> {
  readonly #key: string;
  readonly #scope: string;
  readonly #owners = new Map<Value, Fields>();

  /** `scope` ends the phrase "a value that is unique", as in `within its pod`. */
  constructor(key: string, scope = 'in the file') {
    this.#key = key;
    this.#scope = scope;
  }

  claim(owner: Fields, value: Value): Value {
    const first = this.#owners.get(value);
    if (first) {
      const clash = `${first.path(this.#key)} also has ${show(value)}`;
      owner.refuse(this.#key, `a value that is unique ${this.#scope}, but ${clash}`);
    }
    this.#owners.set(value, owner);
    return value;
  }
}

/** The `rank_id` of each entry. Together they must be exactly 0 to N-1. */
export function readRankIds(entries: readonly Fields[]): number[] {
  const taken = new Unique<number>('rank_id');
  return entries.map((entry) =>
    taken.claim(entry, entry.integer('rank_id', 0, entries.length - 1)),
  );
}
