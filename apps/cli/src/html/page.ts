import { writeOutput } from '../output-file.js';

/** Writes a page's data as text. */
export function writePage(path: string, data: object): void {
  const text = JSON.stringify(data, null, 2).replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`);
  writeOutput(path, ['<!doctype html><meta charset="utf-8"><pre>', text, '</pre>']);
}
