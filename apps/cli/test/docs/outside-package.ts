import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const REPOSITORY = join(import.meta.dirname, '../../../..');

/** As after an install. They are other copies than the command loads. */
const COPIED = { '@hccl/ops': 'ops', '@hcomm/plugin-api': 'plugin-api' };
const LINKED = {
  '@hcomm/base-comm': 'base-comm',
  '@hcomm/ccu': 'ccu',
  '@hcomm/coll-comm-mgr': 'coll-comm-mgr',
  '@hcomm/virtual': 'virtual',
};

/** A user's project in a temporary folder. It sees only built packages, and has `hccl` on PATH. */
export class OutsidePackage {
  readonly folder = mkdtempSync(join(tmpdir(), 'hccl-user-'));

  constructor() {
    this.write('package.json', '{ "type": "module" }');
    for (const [name, source] of Object.entries(COPIED)) {
      for (const part of ['package.json', 'dist']) {
        const target = join(this.folder, 'node_modules', name, part);
        cpSync(join(REPOSITORY, 'packages', source, part), target, { recursive: true });
      }
    }
    for (const [name, source] of Object.entries(LINKED)) {
      symlinkSync(join(REPOSITORY, 'packages', source), join(this.folder, 'node_modules', name));
    }
    const command = `exec "${process.execPath}" "${REPOSITORY}/apps/cli/bin/hccl.js" "$@"`;
    this.write('node_modules/.bin/hccl', `#!/bin/sh\n${command}\n`, 0o755);
  }

  write(name: string, text: string, mode?: number): void {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
  }

  /** Runs shell lines up to the first that fails. */
  run(script: string): { status: number | null; stdout: string; stderr: string } {
    const PATH = join(this.folder, 'node_modules/.bin') + delimiter + process.env.PATH;
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], {
      cwd: this.folder,
      env: { ...process.env, PATH },
      encoding: 'utf8',
      timeout: 100_000,
    });
    return { status, stdout, stderr };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }
}
