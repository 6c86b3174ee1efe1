import { parseArgs } from 'node:util';
import type { WireType } from '@hccl/ops';

/** Reads `--NAME COUNT` for each of `defaults`, `--wire TYPE` and `--save DIR`. It exits on anything else. */
export function readArguments<Name extends string>(
  defaults: Record<Name, number>,
): Record<Name, number> & { wire?: WireType; save?: string } {
  const names = Object.keys(defaults) as Name[];
  try {
    const options = Object.fromEntries(
      [...names, 'wire', 'save'].map((name) => [name, { type: 'string' } as const]),
    );
    const { values } = parseArgs({ options });
    const counts = { ...defaults };
    for (const name of names.filter((each) => each in values)) {
      if (!/^[1-9]\d*$/.test(values[name]!))
        throw new Error(`--${name} must be a whole number above 0.`);
      counts[name] = Number(values[name]);
    }
    return { ...counts, wire: values.wire as WireType | undefined, save: values.save };
  } catch (error) {
    const usage = names.map((name) => `[--${name} COUNT]`).join(' ');
    console.error(`${(error as Error).message}\nOptions: ${usage} [--wire TYPE] [--save DIR]`);
    return process.exit(2);
  }
}
