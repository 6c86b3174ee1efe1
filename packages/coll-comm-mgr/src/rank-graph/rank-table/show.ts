import { printable } from '@hcomm/plugin-api/internal';

const MAX_SHOWN = 80;

/** A value from a file, short enough for a message. */
export function show(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return value.length > 0 ? `a list of ${value.length}` : 'an empty list';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value !== 'string') return value === null ? 'null' : 'an object';
  const shown = printable(JSON.stringify(value.slice(0, MAX_SHOWN)));
  return value.length > MAX_SHOWN ? `${shown}... (${Buffer.byteLength(value)} bytes)` : shown;
}
