import type { Pending } from '@hcomm/plugin-api';

/** A result that exists only once its call has ended. */
export class Deferred<Result> {
  constructor(
    readonly pending: Pending | undefined,
    readonly result: () => Result,
  ) {}
}

// A closure within `outcomeOf` would allocate also for the calls that have ended.
export const constant =
  <T>(value: T): (() => T) =>
  () =>
    value;

/** What `start` returns for a call whose result is known from the start. */
export function outcomeOf<T>(pending: Pending | undefined, result: T): T | Deferred<T> {
  return pending ? new Deferred(pending, constant(result)) : result;
}
