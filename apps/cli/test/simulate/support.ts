import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, vi } from 'vitest';
import { simulateCommand } from '../../src/commands/simulate.js';
import type { Row } from '../../src/simulate/predict.js';

export const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const BIN = fromHere('../../bin/hccl.js');

/** Gives paths in a folder that is removed after the file's tests. */
export function scratchFolder(): (name: string) => string {
  const folder = mkdtempSync(join(tmpdir(), 'hccl-simulate-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name) => join(folder, name);
}

/** Runs the built command. `paths` follow the words of `line`. */
export function hccl(
  line: string,
  ...paths: string[]
): { status: number | null; stdout: string; stderr: string } {
  return spawnSync(process.execPath, [BIN, ...line.split(' '), ...paths], { encoding: 'utf8' });
}

/** What `hccl simulate` prints, without the cost of a process. */
export async function simulateText(line: string, ...paths: string[]): Promise<string> {
  const log = vi.spyOn(console, 'log').mockImplementation(() => undefined);
  try {
    const command = simulateCommand()
      .exitOverride()
      .configureOutput({ writeErr: () => undefined });
    await command.parseAsync([...line.split(' '), ...paths], { from: 'user' });
    return log.mock.calls.join('\n');
  } finally {
    log.mockRestore();
  }
}

export async function simulateJson<Report = Row>(
  line: string,
  ...paths: string[]
): Promise<Report> {
  return JSON.parse(await simulateText(line, ...paths, '--json')) as Report;
}
