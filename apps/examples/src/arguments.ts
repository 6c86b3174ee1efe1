import { parseArgs } from 'node:util';

/** Reads `--NAME COUNT` for each of `defaults`, and `--save DIR`. It exits on anything else. */
export function readArguments<Name extends string>(
  defaults: Record<Name, number>,
): Record<Name, number> & { save?: string } {
  const names = Object.keys(defaults) as Name[];
  try {
    const options = Object.fromEntries(
      [...names, 'save'].map((name) => [name, { type: 'string' } as const]),
    );
    const { values } = parseArgs({ options });
    const counts = { ...defaults };
    for (const name of names.filter((each) => each in values)) {
      if (!/^[1-9]\d*$/.test(values[name]!))
        throw new Error(`--${name} must be a whole number above 0.`);
      counts[name] = Number(values[name]);
    }
    return { ...counts, save: values.save };
  } catch (error) {
    const usage = names.map((name) => `[--${name} COUNT]`).join(' ');
    console.error(`${(error as Error).message}\nOptions: ${usage} [--save DIR]`);
    return process.exit(2);
  }
}
