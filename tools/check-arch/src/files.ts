import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

function reading<T>(file: string, parse: (text: string) => T): T {
  try {
    return parse(legacyHookDecode(readFileSync(file)));
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
  }
}

/** With `\n` for every line end, as git may check a file out with either. */
export const readText = (file: string): string =>
  reading(file, (text) => text.replaceAll('\r\n', '\n'));

export const readTextIfAny = (file: string): string => (existsSync(file) ? readText(file) : '');

export function writeText(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

export function readJson(file: string): Record<string, unknown> {
  const json = reading(file, (text): unknown => JSON.parse(text));
  if (typeof json === 'object' && json !== null) return json as Record<string, unknown>;
  throw new Error(`Cannot read ${file}: it holds no JSON object.`);
}
