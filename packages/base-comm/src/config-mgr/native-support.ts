import { tryAddon } from '../common/addon.js';
import { flag, oneOf } from './grammars.js';
import { type Environment, readVariable } from './variables.js';

export type NativeSupport =
  | { readonly available: true; readonly vectorLevel: string }
  | { readonly available: false; readonly switchedOff: boolean; readonly reason: string };

/** Whether the addon may and can be used. */
export function nativeSupport(env: Environment): NativeSupport {
  // The addon reads these by itself.
  readVariable(env, 'HCCL_VECTOR', oneOf({ auto: 'auto', baseline: 'baseline' }));
  readVariable(env, 'HCCL_SINGLE_COPY', oneOf({ auto: 'auto', never: 'never', always: 'always' }));
  if (readVariable(env, 'HCCL_NATIVE', flag) === false) {
    return { available: false, switchedOff: true, reason: 'HCCL_NATIVE=0 switches the addon off' };
  }
  const addon = tryAddon();
  if (!(addon instanceof Error)) return { available: true, vectorLevel: addon.vectorLevel() };
  const reason = `the addon did not load (${addon.message.split('\n')[0]})`;
  return { available: false, switchedOff: false, reason };
}
