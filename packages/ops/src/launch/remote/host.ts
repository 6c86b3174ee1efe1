import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { HcclError } from '@hcomm/plugin-api';
import type { Environment } from '../environment.js';
import { HAS_PROCESS_GROUPS } from '../process-rank.js';
import type { Ending, StartedRank } from '../started-rank.js';
import { listen, type Order, type Report, SILENCE_MS, tell } from './protocol.js';

export const THIS_HOST = 'localhost';
/** As ssh's own. */
const EXIT_CONNECTION_LOST = 255;
const PROBES = 3;
const SSH_OPTIONS = [
  // It has no terminal to ask on.
  'BatchMode=yes',
  'RequestTTY=no',
  `ConnectTimeout=${SILENCE_MS / 1000}`,
  `ServerAliveInterval=${SILENCE_MS / 1000 / PROBES}`,
  `ServerAliveCountMax=${PROBES}`,
].flatMap((option) => ['-o', option]);

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

type Ready = Report & { type: 'ready' };

interface RemoteRank extends StartedRank {
  readonly end: (ending: Ending) => void;
}

/** One host of a job, through its agent. */
export class RemoteHost {
  readonly ready: Promise<Ready>;
  readonly connection: ChildProcessWithoutNullStreams;
  readonly #ranks = new Map<number, RemoteRank>();
  #lastId = 0;
  #said = '';
  #lost: Ending | undefined;
  #stopInput: (() => void) | undefined;

  constructor(
    readonly name: string,
    prepare: Order,
  ) {
    const agent = [process.execPath, fileURLToPath(new URL('./launch-agent.js', import.meta.url))];
    const [file, ...args] =
      name === THIS_HOST
        ? agent
        : ['ssh', ...SSH_OPTIONS, name, `exec ${agent.map(quoted).join(' ')}`];
    // In a session of its own, so that Ctrl-C and Ctrl-Z reach the ranks only through the launcher.
    const connection = (this.connection = spawn(file, args, { detached: HAS_PROCESS_GROUPS }));
    connection.stdin.on('error', () => {});
    connection.stderr.on(
      'data',
      (chunk: Buffer) => (this.#said = (this.#said + String(chunk)).slice(-2000)),
    );
    this.ready = new Promise((resolve, reject) => {
      listen<Report>(connection.stdout, (report) => {
        if (report.type === 'ready') resolve(report);
        else if (report.type === 'refused')
          reject(new HcclError(report.code, `On ${name}: ${report.message}`));
        else this.#hear(report);
      });
      connection.on('error', ({ message }) => (this.#said = message));
      connection.on('close', () => {
        const why = this.#said.trim() && ` (${this.#said.trim().replace(/\s*\n\s*/g, ' ')})`;
        const needs =
          'It must take ssh without a password, and have Node.js and the project at the same paths as here.';
        reject(new HcclError('HCCL_E_NETWORK', `No rank can start on ${name}${why}. ${needs}`));
        this.#lost = {
          exitCode: EXIT_CONNECTION_LOST,
          unprinted: `The connection to ${name} was lost${why}.`,
        };
        for (const { end } of this.#ranks.values()) end(this.#lost);
      });
    });
    this.#tell(prepare);
  }

  start(env: Environment): StartedRank {
    const id = ++this.#lastId;
    const pipe = (): Readable => new Readable({ read: () => void this.connection.stdout.resume() });
    const [stdout, stderr] = [pipe(), pipe()];
    const kill = (signal: NodeJS.Signals): void => this.#tell({ type: 'kill', id, signal });
    let end!: RemoteRank['end'];
    const ended = new Promise<Ending>((resolve) => {
      end = (ending) => {
        this.#ranks.delete(id);
        if (env.RANK === '0') this.#stopInput?.();
        for (const each of [stdout, stderr]) each.push(null);
        this.connection.stdout.resume();
        resolve(ending);
      };
    });
    const rank = { stdout, stderr, ended, kill, end };
    this.#ranks.set(id, rank);
    if (this.#lost) end(this.#lost);
    else this.#tell({ type: 'start', id, env });
    return rank;
  }

  /** The agent exits when its input ends, however that comes about. */
  close(): void {
    this.connection.stdin.end();
    this.connection.kill();
  }

  #tell(order: Order): void {
    if (this.connection.stdin.writable) tell(this.connection.stdin, order);
  }

  #hear(report: Extract<Report, { id: number }>): void {
    const rank = this.#ranks.get(report.id)!;
    if (report.type === 'ended') rank.end(report.ending);
    else if (report.type === 'wantsInput') this.#forwardInput(report.id);
    else if (!rank[report.type].push(report.bytes, 'latin1')) this.connection.stdout.pause();
  }

  /** One chunk at a time, so that a signal never queues behind input that nobody reads. */
  #forwardInput(id: number): void {
    const { stdin } = process;
    const onData = (chunk: Buffer | string): void => {
      stdin.pause();
      this.#tell({ type: 'input', id, bytes: Buffer.from(chunk).toString('latin1') });
    };
    const onEnd = (): void => this.#tell({ type: 'input', id });
    if (stdin.readableEnded) return onEnd();
    this.#stopInput?.();
    this.#stopInput = () => void stdin.off('data', onData).off('end', onEnd).pause();
    stdin.on('data', onData).on('end', onEnd).resume();
  }
}
