import type { Readable } from 'node:stream';

/** A longer line is cut here, so that endless output without a line end cannot fill memory. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;

/**
 * Calls `onLines` with the whole lines of each chunk, and at the end with what is left. Lines are
 * latin1 text, one character a byte, so that any encoding passes through unchanged.
 */
export function readLines(source: Readable, onLines: (lines: string[]) => void): Promise<void> {
  let partial = '';
  source.on('data', (chunk: Buffer) => {
    const lines = chunk.toString('latin1').split('\n');
    lines[0] = partial + lines[0];
    partial = lines[lines.length - 1].length < MAX_LINE_BYTES ? lines.pop()! : '';
    if (lines.length > 0) onLines(lines);
  });
  return new Promise((resolve) => {
    const finish = (): void => {
      if (partial !== '') onLines([partial]);
      partial = '';
      resolve();
    };
    source.on('end', finish).on('close', finish).on('error', finish);
  });
}

export function decodeLine(line: string): string {
  return Buffer.from(line, 'latin1').toString();
}

export function linesOf(text: string): string[] {
  return Buffer.from(text).toString('latin1').split('\n');
}
