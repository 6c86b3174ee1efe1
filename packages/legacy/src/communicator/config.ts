import type { CommunicatorConfig } from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { expected, expectedPointer, text, whole } from '../common/arguments.js';
import type { HcclCommConfig } from '../common/types.js';

const DETERMINISM = [false, true, 'strict'] as const;

/** An empty text stands for none, as in a C struct that was only initialised. */
const optionalText = (what: string, value: unknown): string | undefined =>
  text(what, value, 'a string') || undefined;

const FIELDS: Record<keyof HcclCommConfig, (what: string, value: unknown) => CommunicatorConfig> = {
  hcclBufferSize: (what, value) => ({ bufferSize: whole(what, value, 1, 65536) }),
  hcclDeterministic: (what, value) => ({ deterministic: DETERMINISM[whole(what, value, 0, 2)] }),
  hcclCommName: (what, value) => ({ name: optionalText(what, value) }),
  hcclAlgo: (what, value) => ({ algo: optionalText(what, value) }),
  hcclExecTimeOut(what, value) {
    if (typeof value !== 'number' || !(value >= 0)) expected(what, value, 'seconds, or 0 for ever');
    return { execTimeoutMs: value * 1000 || Infinity };
  },
};

/** The same settings, as `init` takes them. */
export function optionsOf(config: HcclCommConfig): CommunicatorConfig {
  if (typeof config !== 'object' || config === null) expectedPointer('config', config, 'an object');
  const options: CommunicatorConfig = {};
  for (const [field, value] of Object.entries(config)) {
    if (!Object.hasOwn(FIELDS, field)) {
      const known = Object.keys(FIELDS).join(', ');
      refuse(`config has the unknown field ${JSON.stringify(field)}. It takes ${known}.`);
    }
    if (value === undefined) continue;
    Object.assign(options, FIELDS[field as keyof HcclCommConfig](`config.${field}`, value));
  }
  return options;
}
