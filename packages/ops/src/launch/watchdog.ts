import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { runtime } from '@hcomm/plugin-api/internal';

const SHELL = '/bin/sh';
const BASH = '/bin/bash';

// Reads "add PID" and "drop PID". Its input ends when the launcher is gone, however that came about.
const WATCH = `
trap '' HUP INT QUIT TERM USR1 USR2
groups=' '
while read -r verb pid; do
  case $verb:$groups in
    add:*) groups="$groups$pid " ;;
    drop:*" $pid "*) groups="\${groups%% $pid *} \${groups#* $pid }" ;;
  esac
done
for pid in $groups; do kill -s KILL -- "-$pid"; done`;

// The same for hosts without a shell, at the price of a second Node.
const WATCH_IN_NODE = `
const groups = new Set();
for (const name of ['HUP', 'INT', 'QUIT', 'TERM', 'USR1', 'USR2']) process.on('SIG' + name, () => {});
require('node:readline').createInterface({ input: process.stdin })
  .on('line', (line) => groups[line.startsWith('add') ? 'add' : 'delete'](line.split(' ')[1]))
  .on('close', () => groups.forEach((pid) => { try { process.kill(-pid, 'SIGKILL'); } catch {} }));`;

// A rank registers before it becomes the user's program, so it is never unknown to the watchdog.
const REGISTER = 'echo "add $$" >&3; exec "$@" 3>&-';

/** A small process that kills the ranks' process groups if the launcher dies without doing so. */
export class Watchdog {
  private constructor(
    private readonly input: Writable,
    private readonly ranksRegister: boolean,
  ) {}

  /** Gives `undefined` on Windows, where the system does this work. */
  static async start(): Promise<Watchdog | undefined> {
    if (process.platform === 'win32') return undefined;
    const hasShell = existsSync(SHELL);
    const [file, ...args] = hasShell
      ? [SHELL, '-c', WATCH]
      : [process.execPath, '-e', WATCH_IN_NODE];
    const watcher = spawn(file, [...args, 'hccl-watchdog'], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      env: {},
    });
    await once(watcher, 'spawn');
    // Ranks run on if somebody kills the watchdog.
    watcher.stdin.on('error', () => {});
    // Only Node can hand one child's pipe to another.
    return new Watchdog(watcher.stdin, hasShell && runtime() === 'node');
  }

  /** What a guarded command needs as its descriptor 3. */
  get descriptor(): Writable | 'ignore' {
    return this.ranksRegister && this.input.writable ? this.input : 'ignore';
  }

  /** The same command, watched from its first instruction. Its words are never parsed. */
  guard(commandLine: readonly string[], variableNames: readonly string[]): readonly string[] {
    if (!this.ranksRegister) return commandLine;
    // dash drops variables such as `INPUT_MY-NAME` and exported functions; bash passes them on.
    const needsBash = variableNames.some((name) => !/^[a-z_]\w*$/i.test(name)) && existsSync(BASH);
    const shell = needsBash ? [BASH, '--norc', '-p'] : [SHELL];
    return [...shell, '-c', REGISTER, 'hccl', ...commandLine];
  }

  /** For a rank that cannot register by itself. */
  started(pid: number): void {
    if (!this.ranksRegister && this.input.writable) this.input.write(`add ${pid}\n`);
  }

  /** The id of a process that has ended may be given to another process. */
  forget(pid: number): void {
    if (this.input.writable) this.input.write(`drop ${pid}\n`);
  }

  stop(): void {
    this.input.end();
  }
}
