import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export function folderWith(files: Record<string, string>): string {
  const root = mkdtempSync(join(tmpdir(), 'check-arch-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return root;
}

const command = join(import.meta.dirname, '../bin/check-arch.js');

export const checkArch = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [command, ...args], { cwd, encoding: 'utf8' });
