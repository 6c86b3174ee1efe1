import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Writable } from 'node:stream';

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

// A rank signs in before it becomes the user's program, so it is never unknown to the watchdog.
const SIGN_IN = 'echo "add $$" >&3; exec "$@" 3>&-';

/** A small process that kills the ranks' process groups if the launcher dies without doing so. */
export class Watchdog {
  private constructor(
    /** A guarded command needs this as its descriptor 3. */
    readonly input: Writable,
  ) {}

  /** Gives `undefined` where there is no POSIX shell. On Windows the system does this work. */
  static async start(): Promise<Watchdog | undefined> {
    if (!existsSync(SHELL)) return undefined;
    const shell = spawn(SHELL, ['-c', WATCH, 'hccl-watchdog'], {
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      env: {},
    });
    await once(shell, 'spawn');
    // Ranks run on if somebody kills the watchdog.
    shell.stdin.on('error', () => {});
    return new Watchdog(shell.stdin);
  }

  /** The same command, watched from its first instruction. Its words are never parsed. */
  guard(commandLine: readonly string[], variableNames: readonly string[]): string[] {
    // dash drops variables such as `INPUT_MY-NAME` and exported functions; bash passes them on.
    const needsBash = variableNames.some((name) => !/^[a-z_]\w*$/i.test(name)) && existsSync(BASH);
    const shell = needsBash ? [BASH, '--norc', '-p'] : [SHELL];
    return [...shell, '-c', SIGN_IN, 'hccl', ...commandLine];
  }

  /** The id of a process that has ended may be given to a stranger. */
  forget(pid: number): void {
    if (this.input.writable) this.input.write(`drop ${pid}\n`);
  }

  stop(): void {
    this.input.end();
  }
}
