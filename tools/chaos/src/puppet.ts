import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import {
  type Command,
  type Environment,
  type Host,
  localHost,
  type Outcome,
} from '@hccl/test-cluster';
import type { Order, Reply, Scope, ThrownError } from './rank/scope.js';
import { type Stage, threadStage } from './thread-stage.js';

const STAGE = fileURLToPath(new URL('./stage.js', import.meta.url));
const LIFETIME_MS = 3_600_000;

export interface PuppetOptions {
  readonly host?: Host;
  readonly env?: Environment;
  /** Goes before `node`, as `prlimit --nofile=256` does. */
  readonly wrapper?: Command;
  /** It is a worker thread of this process instead, and takes no other option. */
  readonly thread?: boolean;
}

/** It is sent as text, so it can use only its arguments, which travel as JSON. */
type Action<Args extends unknown[], Result> = (scope: Scope, ...args: Args) => Result;

/** A Node.js process that runs the functions that it is sent. */
export class Puppet {
  readonly host: Host;
  stderr = '';
  readonly #process: Stage;
  readonly #awaited = new Map<number, (reply: Reply) => void>();
  #lastId = 0;

  constructor({ host = localHost, env, wrapper = [], thread }: PuppetOptions = {}) {
    const command = [...wrapper, process.execPath, '--expose-gc', STAGE];
    this.host = host;
    this.#process = thread
      ? threadStage(STAGE)
      : host.start(command, { env, timeoutMs: LIFETIME_MS });
    const { stdout, stderr } = this.#process.child;
    stderr.on('data', (text: string) => (this.stderr += text));
    createInterface({ input: stdout }).on('line', (line) => {
      const reply = JSON.parse(line) as Reply;
      this.#awaited.get(reply.id)?.(reply);
    });
    void this.done.then(({ code, signal }) => {
      const message = `The process ended with ${signal ?? `code ${code}`}. ${this.stderr}`;
      for (const [id, settle] of this.#awaited) settle({ id, error: { message, at: NaN } });
    });
  }

  get pid(): number {
    return this.#process.child.pid!;
  }

  get done(): Promise<Outcome> {
    return this.#process.done;
  }

  /** Rejects with what `action` throws, or if the process ends first. */
  run<Args extends unknown[], Result>(
    action: Action<Args, Result>,
    ...args: Args
  ): Promise<Awaited<Result>> {
    const { stdin } = this.#process.child;
    if (!stdin.writable) return Promise.reject(new Error(`The process has ended. ${this.stderr}`));
    const order: Order = { id: ++this.#lastId, source: action.toString(), args };
    stdin.write(`${JSON.stringify(order)}\n`);
    return new Promise((resolve, reject) => {
      this.#awaited.set(order.id, ({ value, error }) => {
        this.#awaited.delete(order.id);
        if (error) reject(Object.assign(new Error(), error));
        else resolve(value as Awaited<Result>);
      });
    });
  }

  /** What `action` throws. Rejects if it throws nothing. */
  errorOf<Args extends unknown[]>(
    action: Action<Args, unknown>,
    ...args: Args
  ): Promise<ThrownError> {
    return this.run(action, ...args).then(
      () => Promise.reject(new Error(`This should have failed: ${action.toString()}`)),
      (error: ThrownError) => error,
    );
  }

  signal(name: 'SIGSTOP' | 'SIGCONT'): void {
    this.#process.child.kill(name);
  }

  kill(): Promise<Outcome> {
    this.#process.child.kill('SIGKILL');
    return this.done;
  }

  /** Lets the process end as a script does: once nothing keeps it alive. */
  end(): Promise<Outcome> {
    this.#process.child.stdin.end();
    return this.done;
  }
}
