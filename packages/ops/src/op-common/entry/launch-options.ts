import type { LaunchOptions } from '@hcomm/plugin-api';

let last: LaunchOptions = { timeoutMs: undefined, signal: undefined, engine: undefined };

/**
 * A copy of one shape, since V8 compiles the launcher again for each new shape that it meets. No
 * copy is ever changed, so calls with equal options share one.
 */
export function launchOptionsOf({ timeoutMs, signal, engine }: LaunchOptions): LaunchOptions {
  const same = timeoutMs === last.timeoutMs && signal === last.signal && engine === last.engine;
  return same ? last : (last = { timeoutMs, signal, engine });
}
