import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { type Environment, installConda, run } from '@hccl/test-cluster';

export const NODES = ['20', 'newest'] as const;
export type NodeRelease = (typeof NODES)[number];

async function folderOf(node: NodeRelease): Promise<string> {
  if (process.versions.node.startsWith(`${node}.`)) return dirname(process.execPath);
  const prefix = await installConda(`${node}-node`, [node === '20' ? 'nodejs=20' : 'nodejs']);
  return join(prefix, 'bin');
}

/** A user's project, with the programs of `fixtures/programs`. It sees nothing of the checkout. */
export class Project {
  private constructor(
    readonly folder: string,
    private readonly path: string,
  ) {}

  static async create(folder: string, node: NodeRelease, manifest: object = {}): Promise<Project> {
    cpSync(join(import.meta.dirname, '../fixtures/programs'), folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, ...manifest }));
    const system = process.env.PATH!.split(delimiter).filter((each) => !/node_modules/.test(each));
    return new Project(folder, [await folderOf(node), ...system].join(delimiter));
  }

  write(path: string, text: string): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    writeFileSync(join(this.folder, path), text);
  }

  /** Its standard output, trimmed. Rejects if it fails. */
  async run(command: readonly string[], env: Environment = {}): Promise<string> {
    const output = await run(command, {
      cwd: this.folder,
      env: { PATH: this.path, NODE_PATH: undefined, ...env },
      timeoutMs: 850_000,
    });
    return output.trim();
  }

  /** Runs a command that an installed package provides. */
  bin(name: string, ...args: string[]): Promise<string> {
    return this.run([join('node_modules/.bin', name), ...args]);
  }

  install(...args: string[]): Promise<string> {
    return this.run([
      'npm',
      'install',
      '--ignore-scripts',
      '--prefer-offline',
      '--no-audit',
      ...args,
    ]);
  }

  /** What two ranks of `entry` print. */
  async launch(entry: string, mode = 'process', env?: Environment): Promise<string[]> {
    return (await this.run(['node', 'launch.mjs', mode, entry], env)).split('\n').sort();
  }

  /** Those of our packages that are installed. */
  ourPackages(): string[] {
    const modules = join(this.folder, 'node_modules');
    return readdirSync(modules)
      .filter((scope) => ['@hccl', '@hcomm'].includes(scope))
      .flatMap((scope) => readdirSync(join(modules, scope)).map((name) => `${scope}/${name}`))
      .sort();
  }
}

export const NATIVE = ['rank 0 native', 'rank 1 native'];
export const TYPESCRIPT = ['rank 0 TypeScript', 'rank 1 TypeScript'];
