import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '@hccl/test-cluster';
import { afterAll } from 'vitest';

/** Gives a maker of empty folders outside the checkout, which last until the file's tests end. */
export function scratchFolders(): () => string {
  const parent = mkdtempSync(join(tmpdir(), 'hccl-release-'));
  afterAll(() => rmSync(parent, { recursive: true, force: true }));
  return () => mkdtempSync(join(parent, 'folder-'));
}

/** Makes `cwd` a git repository with one commit. */
export async function commitAll(cwd: string): Promise<void> {
  const author = ['-c', 'user.name=test', '-c', 'user.email=', '-c', 'commit.gpgsign=false'];
  await run(['git', 'init', '--initial-branch=main'], { cwd });
  await run(['git', 'add', '--all'], { cwd });
  await run(['git', ...author, 'commit', '--message=Start'], { cwd });
}
