import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { exists, PACKAGES, REPOSITORY } from './pages.js';

/** As after an install. They are other copies than the command loads. */
const COPIED = ['@hccl/ops', '@hcomm/plugin-api', '@hcomm/plugin-contract'];

/** What a user of the adapters installs too, and a package that has it. */
const FRAMEWORKS = {
  '@jax-js/jax': 'packages/jax',
  '@tensorflow/tfjs': 'packages/tfjs',
  webgpu: 'tools/rank-tests',
};

const COMMANDS = {
  hccl: '@hccl/cli/bin/hccl.js',
  'hcomm-contract': '@hcomm/plugin-contract/bin/hcomm-contract.js',
  'check-arch': '@hccl/check-arch/bin/check-arch.js',
};

/** What pages take a reader to have, by the name that they give it. */
const GIVEN = {
  'train.js': 'tools/integration/test/docs/given/train.js',
  'my-op.js': 'tools/integration/test/docs/given/my-op.js',
  'cluster.json': 'apps/cli/test/fixtures/cluster-files/good/v2-two-plane-clos.json',
  'topo.json': 'apps/cli/test/fixtures/cluster-files/good/v2-two-plane-clos.topo.json',
  'apps/examples/src': 'apps/examples/src',
  'packages/legacy/sample': 'packages/legacy/sample',
};

/** A user's project in a temporary folder. It sees only built packages, and their commands. */
export class OutsidePackage {
  readonly folder = mkdtempSync(join(tmpdir(), 'hccl-user-'));

  /** It gets the given files that `text` names. */
  constructor(text = '') {
    this.write('package.json', '{ "type": "module" }');
    for (const { name, folder } of PACKAGES) {
      const target = `node_modules/${name}`;
      if (COPIED.includes(name)) {
        const parts = ['package.json', 'dist', 'bin'].filter((part) => exists(`${folder}/${part}`));
        for (const part of parts) this.copy(`${folder}/${part}`, `${target}/${part}`);
      } else {
        symlinkSync(join(REPOSITORY, folder), this.pathFor(target));
      }
    }
    for (const [name, user] of Object.entries(FRAMEWORKS)) {
      const target = `node_modules/${name}`;
      symlinkSync(join(REPOSITORY, user, target), this.pathFor(target));
    }
    for (const [name, source] of Object.entries(GIVEN)) {
      if (text.includes(name)) this.copy(source, name);
    }
    for (const [name, script] of Object.entries(COMMANDS)) {
      this.addCommand(name, `"${process.execPath}" "${join(this.folder, 'node_modules', script)}"`);
    }
    // The real npx takes longer than most of the commands, and may ask a registry.
    this.addCommand('npx', '');
  }

  write(name: string, text: string, mode?: number): void {
    writeFileSync(this.pathFor(name), text, { mode });
  }

  /** Runs shell lines up to the first that fails. */
  run(script: string): { status: number | null; stdout: string; stderr: string } {
    const PATH = join(this.folder, 'node_modules/.bin') + delimiter + process.env.PATH;
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], {
      cwd: this.folder,
      env: { PATH, HOME: this.folder },
      encoding: 'utf8',
      timeout: 300_000,
    });
    return { status, stdout, stderr };
  }

  /** Runs them with both streams in one, as a terminal shows them. */
  runMerged(script: string): { status: number | null; output: string } {
    const { status, stdout } = this.run(`exec 2>&1\n${script}`);
    return { status, output: stdout };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true });
  }

  private addCommand(name: string, command: string): void {
    this.write(`node_modules/.bin/${name}`, `#!/bin/sh\nexec ${command} "$@"\n`, 0o755);
  }

  private copy(source: string, target: string): void {
    cpSync(join(REPOSITORY, source), this.pathFor(target), { recursive: true });
  }

  private pathFor(name: string): string {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }
}
