import { oneOf } from './grammars.js';
import { type Environment, readVariable } from './variables.js';

/** `auto` encrypts what leaves the host. No setting encrypts shared memory. */
export type EncryptMode = 'auto' | 'always' | 'never';

const MODES = oneOf<EncryptMode>({ auto: 'auto', always: 'always', never: 'never' });

export const readEncryptMode = (env: Environment): EncryptMode =>
  readVariable(env, 'HCCL_ENCRYPT', MODES) ?? 'auto';

export const encrypts = (mode: EncryptMode, leavesHost: boolean): boolean =>
  mode === 'always' || (mode === 'auto' && leavesHost);
