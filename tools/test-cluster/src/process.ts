import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';

/** A program and its arguments. No shell reads them. */
export type Command = readonly string[];

/** `undefined` removes an inherited variable. */
export type Environment = Readonly<Record<string, string | undefined>>;

export interface StartOptions {
  readonly env?: Environment;
  readonly cwd?: string;
  /** The process is ended after this long. The default is 100 s. */
  readonly timeoutMs?: number;
}

export interface Outcome {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** What would make a child join the job that we ourselves run in, or change its settings. */
const JOB_VARIABLE =
  /^(HCCL_|SLURM_|OMPI_|PMIX?_|FLUX_|PALS_|TORCHELASTIC_|MASTER_|RANK(_|$)|((LOCAL_)?WORLD_SIZE|LOCAL_RANK|JOB_COMPLETION_INDEX)$)/;

/** A launcher needs this long after SIGTERM to end its own children. */
const GRACE_MS = 3000;

/** A child process whose output is kept. */
export class Running {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves however the process ends, also if it could not start. */
  readonly done: Promise<Outcome>;
  readonly #command: Command;
  #stdout = '';
  #stderr = '';
  /** Where in standard output the next line starts. */
  #cursor = 0;

  constructor(command: Command, { env, cwd, timeoutMs = 100_000 }: StartOptions = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !JOB_VARIABLE.test(name));
    this.#command = command;
    this.child = spawn(command[0], command.slice(1), {
      env: { ...Object.fromEntries(inherited), ...env },
      cwd,
    });
    const { stdin, stdout, stderr } = this.child;
    stdout.setEncoding('utf8').on('data', (text: string) => (this.#stdout += text));
    stderr.setEncoding('utf8').on('data', (text: string) => (this.#stderr += text));
    // A write to a process that has ended is reported by its outcome.
    stdin.on('error', () => {});
    this.child.on('error', (error) => (this.#stderr += `${error.message}\n`));

    const deadline = setTimeout(() => {
      this.#stderr += `\nStopped after ${timeoutMs / 1000} s.\n`;
      void this.stop();
    }, timeoutMs);
    this.done = new Promise((resolve) => {
      this.child.on('close', (code, signal) => {
        clearTimeout(deadline);
        resolve({ code, signal, stdout: this.#stdout, stderr: this.#stderr });
      });
    });
  }

  /** The next line of standard output that has not been asked for. Rejects if there is none. */
  async nextLine(): Promise<string> {
    let end: number;
    while ((end = this.#stdout.indexOf('\n', this.#cursor)) < 0) {
      const event = await Promise.race([once(this.child.stdout, 'data'), this.done]);
      if (!Array.isArray(event)) throw this.#failure(event);
    }
    const line = this.#stdout.slice(this.#cursor, end);
    this.#cursor = end + 1;
    return line;
  }

  /** All standard output, once the process has succeeded. Otherwise rejects with what it said. */
  async output(): Promise<string> {
    const outcome = await this.done;
    if (outcome.code !== 0) throw this.#failure(outcome);
    return outcome.stdout;
  }

  async stop(): Promise<Outcome> {
    this.child.kill('SIGTERM');
    const force = setTimeout(() => {
      this.child.kill('SIGKILL');
      // Grandchildren may hold the pipes open.
      this.child.stdout.destroy();
      this.child.stderr.destroy();
    }, GRACE_MS);
    return this.done.finally(() => clearTimeout(force));
  }

  #failure({ code, signal, stdout, stderr }: Outcome): Error {
    const said = (stderr || stdout).trim().slice(-4000);
    return new Error(`${this.#command.join(' ')} ended with ${signal ?? `code ${code}`}: ${said}`);
  }
}

/** Runs a command to its end and gives its standard output. Rejects if it fails. */
export function run(command: Command, options?: StartOptions): Promise<string> {
  const running = new Running(command, options);
  running.child.stdin.end();
  return running.output();
}
