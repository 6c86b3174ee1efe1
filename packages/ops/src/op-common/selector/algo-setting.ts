import { HcclError } from '@hcomm/plugin-api';
import { type Collective, COLLECTIVES } from '../call.js';

/** One algorithm, or one per layer from the host outwards. `undefined` means automatic. */
export type Override = string | undefined | readonly (string | undefined)[];

/** `HCCL_ALGO`: an override for all operators under the key `undefined`, and overrides for single ones. */
export type AlgoSetting = ReadonlyMap<Collective | undefined, Override>;

const ALIASES = new Map([
  ['fullmesh', 'mesh'],
  ['hdr', 'rhd'],
]);
const MAX_LEVEL = 3;

/** Names match in any case, with or without `-` and `_`. */
export function keyOf(name: string): string {
  const key = name.toLowerCase().replace(/[-_\s]/g, '');
  return ALIASES.get(key) ?? key;
}

/** Parses `NAME` or `level0:NAME;level1:NAME`. `source` starts the message of any error. */
export function parseOverride(text: string, known: readonly string[], source: string): Override {
  const nameOf = (name: string): string | undefined => {
    const key = keyOf(name);
    if (key === 'na') return undefined;
    return (
      known.find((each) => keyOf(each) === key) ??
      refuse(source, `names the unknown algorithm ${quote(name)}`, `one of ${known.join(', ')}`)
    );
  };
  if (!text.includes(':')) return nameOf(text);

  const levels: (string | undefined)[] = [];
  for (const part of partsOf(text, ';')) {
    const [, level, name] = /^level(\d)\s*:(.*)$/is.exec(part) ?? [];
    if (level === undefined || Number(level) > MAX_LEVEL || Number(level) in levels) {
      refuse(
        source,
        `has the part ${quote(part)}`,
        `level0:NAME to level${MAX_LEVEL}:NAME, once each`,
      );
    }
    levels[Number(level)] = nameOf(name.trim());
  }
  return [...levels];
}

/** Parses overrides separated by `/`, each of which may start with `OPERATOR=`. */
export function parseAlgoSetting(
  text: string,
  namesOf: (operator?: Collective) => readonly string[],
): AlgoSetting {
  const setting = new Map<Collective | undefined, Override>();
  for (const part of partsOf(text, '/')) {
    const split = part.indexOf('=');
    const operator = split < 0 ? undefined : operatorNamed(part.slice(0, split));
    const source = operator ? `HCCL_ALGO for ${operator}` : 'HCCL_ALGO';
    if (setting.has(operator)) refuse(source, 'has two entries', 'at most one');
    const override = part.slice(split + 1).trim();
    setting.set(
      operator,
      parseOverride(override, namesOf(override.includes(':') ? undefined : operator), source),
    );
  }
  return setting;
}

/** An entry for an operator also covers its V forms, unless they have their own. */
export function overrideFor(setting: AlgoSetting, operator: Collective): Override {
  const plain = operator.replace(/VC?$/, '') as Collective;
  return setting.get([operator, plain].find((each) => setting.has(each)));
}

/** The text that `parseOverride` reads back. */
export function formatLevels(levels: readonly (string | undefined)[]): string {
  return levels.map((name, level) => `level${level}:${name ?? 'NA'}`).join(';');
}

function operatorNamed(name: string): Collective {
  return (
    COLLECTIVES.find((each) => keyOf(each) === keyOf(name)) ??
    refuse(
      'HCCL_ALGO',
      `names the unknown operator ${quote(name)}`,
      `one of ${COLLECTIVES.join(', ')}`,
    )
  );
}

function partsOf(text: string, separator: string): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter((part) => part !== '');
}

function quote(text: string): string {
  return JSON.stringify(text.slice(0, 80)).replace(/[^ -~]/g, '?');
}

function refuse(source: string, fault: string, expected: string): never {
  throw new HcclError('HCCL_E_PARA', `${source} ${fault}; expected ${expected}.`);
}
