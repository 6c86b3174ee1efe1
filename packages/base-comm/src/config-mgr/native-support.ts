import { runtime } from '@hcomm/plugin-api/internal';
import { tryAddon } from '../common/addon.js';
import { flag, oneOf } from './grammars.js';
import { type Environment, readVariable } from './variables.js';

export type NativeSupport =
  | { readonly available: true; readonly vectorLevel: string }
  /** `expected`: no installation would change that. */
  | { readonly available: false; readonly expected: boolean; readonly reason: string };

function whyUnused(env: Environment): string | undefined {
  if (readVariable(env, 'HCCL_NATIVE', flag) === false)
    return 'HCCL_NATIVE=0 switches the addon off';
  if (process.platform === 'win32') return 'there is no addon for Windows';
  return runtime() === 'deno' ? 'Deno cannot hand a socket to the addon' : undefined;
}

/** Whether the addon may and can be used. */
export function nativeSupport(env: Environment): NativeSupport {
  // The addon reads these by itself.
  readVariable(env, 'HCCL_VECTOR', oneOf({ auto: 'auto', avx2: 'avx2', baseline: 'baseline' }));
  readVariable(env, 'HCCL_SINGLE_COPY', oneOf({ auto: 'auto', never: 'never', always: 'always' }));
  const unused = whyUnused(env);
  if (unused) return { available: false, expected: true, reason: unused };
  const addon = tryAddon();
  if (!(addon instanceof Error)) return { available: true, vectorLevel: addon.vectorLevel() };
  const reason = `the addon did not load (${addon.message.split('\n')[0]})`;
  return { available: false, expected: false, reason };
}
