import { isIPv4, isIPv6, SocketAddress } from 'node:net';
import type { ErrorCode } from '@hcomm/plugin-api';
import { fileError } from './json-file.js';
import { show } from './show.js';

/** A key of an object, or an index of a list. */
export type Key = string | number;

export const MAX_UINT32 = 2 ** 32 - 1;

/**
 * An object or list in a cluster file. Each read checks a value, and a refusal gives the field's
 * path, its value and what was expected. Keys and keywords match in any letter case.
 */
export class Fields {
  readonly #data: Readonly<Record<Key, unknown>>;
  readonly #file: string;
  readonly #parent?: Fields;
  readonly #key?: Key;
  #respelled?: readonly string[];

  private constructor(data: object, file: string, parent?: Fields, key?: Key) {
    this.#data = data as Record<Key, unknown>;
    this.#file = file;
    this.#parent = parent;
    this.#key = key;
  }

  static top(data: unknown, file: string): Fields {
    if (isObject(data)) return new Fields(data, file);
    throw fileError('HCCL_E_PARA', file, `the JSON is ${show(data)}; expected an object.`);
  }

  /** The unchecked value. */
  get(key: Key): unknown {
    const value = this.#data[key];
    if (typeof key === 'number') return value;
    this.#respelled ??= respelledKeys(this.#data);
    if (this.#respelled.length === 0) return value;
    const spellings = this.#respelled.filter((other) => bareKey(other) === bareKey(key));
    if (value !== undefined && !spellings.includes(key)) spellings.push(key);
    if (spellings.length < 2) return spellings.length === 0 ? value : this.#data[spellings[0]];
    const what = `${this.path(key)} is given twice, as ${spellings.map(show).join(' and ')}`;
    throw fileError('HCCL_E_PARA', this.#file, `${what}; keep one.`);
  }

  /** An optional field that is `null` counts as left out. */
  has(key: Key): boolean {
    return (this.get(key) ?? undefined) !== undefined;
  }

  /** Like `has`, for fields where an empty string also means none. */
  isSet(key: Key): boolean {
    const value = this.get(key) ?? '';
    return typeof value !== 'string' || value.trim() !== '';
  }

  path(key: Key): string {
    const outer = this.#parent?.path(this.#key!) ?? '';
    return typeof key === 'number' ? `${outer}[${key}]` : outer ? `${outer}.${key}` : key;
  }

  refuse(key: Key, expected: string, code: ErrorCode = 'HCCL_E_PARA'): never {
    const what = `${this.path(key)} is ${show(this.get(key))}; expected ${expected}.`;
    throw fileError(code, this.#file, what);
  }

  /** An integer, written as a number or as a string. */
  integer(key: Key, min: number, max: number): number {
    const value = unquoted(this.get(key));
    if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) {
      return Math.abs(value); // JSON has -0.
    }
    return this.refuse(key, `an integer from ${min} to ${max}`);
  }

  /** An optional TCP port. */
  port(key: Key): number | undefined {
    return this.has(key) ? this.integer(key, 1, 65535) : undefined;
  }

  /** A count that must equal `actual`, the number of `what`. */
  count(key: Key, actual: number, what: string): void {
    if (unquoted(this.get(key)) !== actual) this.refuse(key, `${actual}, the number of ${what}`);
  }

  /** A name. An integer stands for its digits. */
  text(key: Key, minBytes = 1, maxBytes = 1024): string {
    const raw = this.get(key);
    const value = Number.isSafeInteger(raw) ? String(raw) : raw;
    const bytes = typeof value === 'string' ? Buffer.byteLength(value) : -1;
    if (typeof value !== 'string' || bytes < minBytes || bytes > maxBytes) {
      return this.refuse(key, `text of ${minBytes} to ${maxBytes} bytes`);
    }
    // Different names in another encoding would decode alike.
    if (bytes > value.length && value.includes('\uFFFD')) {
      this.refuse(key, 'Unicode text; save the file as UTF-8');
    }
    return value;
  }

  /** One of `choices`, or an alias of one. */
  keyword<Word extends string>(
    key: Key,
    choices: readonly Word[],
    aliases: Readonly<Record<string, Word>> = NO_ALIASES,
  ): Word {
    const raw = this.get(key);
    if (choices.includes(raw as Word)) return raw as Word;
    const isWord = typeof raw === 'string' || typeof raw === 'boolean';
    const word = isWord ? String(raw).trim().toUpperCase() : '';
    return (
      choices.find((choice) => choice.toUpperCase() === word) ??
      aliases[word] ??
      this.refuse(key, `one of ${choices.join(', ')}`)
    );
  }

  /** An IP address in its shortest spelling. */
  ip(key: Key, family?: 'IPV4' | 'IPV6'): string {
    const ip = canonicalIp(this.get(key));
    if (ip !== undefined && (!family || ipFamily(ip) === family)) return ip;
    return this.refuse(key, `an ${family?.replace('V', 'v') ?? 'IPv4 or IPv6'} address`);
  }

  object(key: Key): Fields {
    const value = this.get(key);
    if (!isObject(value)) this.refuse(key, 'an object');
    return new Fields(value, this.#file, this, key);
  }

  /** Reads each item of a list of `min` to `max`. */
  list<Item>(
    key: Key,
    min: number,
    max: number,
    read: (list: Fields, index: number) => Item,
  ): Item[] {
    const value = this.get(key);
    if (!Array.isArray(value) || value.length < min || value.length > max) {
      const size = max < Infinity ? ` of ${min} to ${max}` : min > 0 ? ' that is not empty' : '';
      return this.refuse(key, `a list${size}`);
    }
    const list = new Fields(value, this.#file, this, key);
    return value.map((_, index) => read(list, index));
  }

  objects(key: Key, min = 1, max = Infinity): Fields[] {
    return this.list(key, min, max, (list, index) => list.object(index));
  }
}

const NO_ALIASES = Object.freeze({});
const NO_KEYS: readonly string[] = [];

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const unquoted = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value;

/** `Rank_ID`, `rankId` and `rank-id` are all `rank_id`. */
const bareKey = (key: string): string => key.replace(/[\s_-]/g, '').toLowerCase();

function respelledKeys(data: object): readonly string[] {
  let found: string[] | undefined;
  for (const key in data) if (!isPlain(key)) (found ??= []).push(key);
  return found ?? NO_KEYS;
}

/** No capital, space or hyphen. A loop, because a large table has millions of keys. */
function isPlain(key: string): boolean {
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    if (code < 0x30 || (code >= 0x41 && code <= 0x5a)) return false;
  }
  return true;
}

export function canonicalIp(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  const text = value.trim();
  if (isIPv4(text)) return text;
  if (!isIPv6(text)) return undefined;
  const [ip, zone] = text.split('%');
  const { address } = new SocketAddress({ address: ip, family: 'ipv6' });
  return zone ? `${address}%${zone}` : address;
}

export const ipFamily = (ip: string): 'IPV4' | 'IPV6' => (ip.includes(':') ? 'IPV6' : 'IPV4');
