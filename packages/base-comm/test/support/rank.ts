import { type ChildProcess, spawn } from 'node:child_process';
import type { Program, Task } from '@hcomm/plugin-api';
import { afterAll, expect } from 'vitest';
import type { Fault, DialTarget } from '../../src/internal.js';
import { BUILD, fixture } from './build.js';

export const CREDENTIALS = { job: 'test', secret: 'the secret of this test' };
const PLANES = ['127.0.0.1', '127.0.0.2', '127.0.0.3'];

export type EngineName = 'native' | 'TypeScript';
export const ENGINES: readonly EngineName[] = ['native', 'TypeScript'];

export interface LaunchSettings {
  readonly thread?: number;
  readonly call?: number;
  readonly check?: number;
  readonly input?: string;
  readonly output?: string;
  readonly budget?: 'background' | 'brief' | 'patient';
}

interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: { code: string; message: string };
}

/** A process with an engine and an endpoint. It ends with the file or suite that made it. */
export class Rank {
  readonly #child: ChildProcess;
  readonly #ended: Promise<unknown[]>;
  readonly #pending = new Map<number, (reply: Reply) => void>();
  #stderr = '';
  #count = 0;
  routes: DialTarget[] = [];

  constructor(
    env: Record<string, string> = {},
    prefix: readonly string[] = [],
    private readonly addresses: readonly string[] = PLANES,
  ) {
    const [command, ...args] = [...prefix, ...fixture('rank.js')];
    this.#child = spawn(command, args, {
      env: { ...process.env, HCCL_VECTOR: '', ...BUILD.env, ...env },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      serialization: 'advanced',
    });
    this.#child.stderr!.on('data', (text: Buffer) => (this.#stderr += text.toString()));
    this.#child.on('message', (reply: Reply) => this.#pending.get(reply.id)!(reply));
    this.#child.on('error', () => undefined);
    this.#ended = new Promise((resolve) => this.#child.on('exit', (...how) => resolve(how)));
    void this.#ended.then((how) => {
      const error = { code: '', message: `The rank ended (${how.join('')}): ${this.#stderr}` };
      for (const [id, answer] of this.#pending) answer({ id, error });
    });
    // That it exits by itself also shows that nothing idle keeps it alive.
    afterAll(async () => {
      if (this.#child.connected) this.#child.disconnect();
      const deadline = setTimeout(() => this.#child.kill('SIGKILL'), 30_000);
      const [code] = await this.#ended.finally(() => clearTimeout(deadline));
      expect({ code, stderr: this.#stderr }).toEqual({ code: 0, stderr: '' });
    });
  }

  get pid(): number {
    return this.#child.pid!;
  }

  /** Runs a command of fixtures/rank.js. */
  async ask<T = void>(command: string, ...args: unknown[]): Promise<T> {
    const id = this.#count++;
    if (!this.#child.connected) throw new Error(`The rank has ended: ${this.#stderr}`);
    this.#child.send({ id, command, args });
    const { result, error } = await new Promise<Reply>((answer) => this.#pending.set(id, answer));
    this.#pending.delete(id);
    if (error) throw Object.assign(new Error(error.message), error);
    return result as T;
  }

  /** Starts afresh, with no channel and no array. */
  async open(
    engine: EngineName,
    { oneSided = false, planes = 1, transports = '', encrypted = false, env = {} } = {},
  ): Promise<void> {
    const addresses = this.addresses.slice(0, planes);
    const executor = engine.toLowerCase();
    const credentials = { ...CREDENTIALS, encrypt: encrypted ? 'always' : 'never' };
    const settings = { executor, transports, env, oneSided, addresses, credentials };
    const ports = await this.ask<number[]>('open', settings);
    this.routes = ports.map((port, plane) => ({ host: addresses[plane], port }));
  }

  /** Resolves once it is launched, to a way to ask for its end. */
  async start(what: Program | Task[][], settings: LaunchSettings = {}): Promise<Started> {
    const id = this.#count++;
    await this.ask('start', id, Array.isArray(what) ? programOf(what) : what, settings);
    return { id, fault: () => this.ask('finish', id) };
  }

  async run(what: Program | Task[][], settings?: LaunchSettings): Promise<Fault | undefined> {
    return (await this.start(what, settings)).fault();
  }

  get(name: string): Promise<Buffer> {
    return this.ask('get', name);
  }
}

export interface Started {
  readonly id: number;
  readonly fault: () => Promise<Fault | undefined>;
}

export function programOf(steps: Task[][], rest: Partial<Program> = {}): Program {
  return { dtype: 'uint8', op: 'sum', window: Infinity, scratchCount: 0, steps, ...rest };
}

/** The engine of each rank, and what lies between them. */
export interface Wiring {
  readonly engines: readonly EngineName[];
  readonly planes?: number;
  readonly ringBytes?: number;
  readonly encrypted?: boolean;
  readonly env?: Record<string, string>;
  /** What pairs that share no memory must take. The default is TCP. */
  readonly network?: string;
}

export const PAIRINGS: [string, Wiring][] = [
  ['native ranks on shared memory', { engines: ['native', 'native'], ringBytes: 4096 }],
  ['native ranks on one socket', { engines: ['native', 'native'] }],
  ['native and TypeScript on three planes', { engines: ['native', 'TypeScript'], planes: 3 }],
  ['TypeScript and native on one socket', { engines: ['TypeScript', 'native'] }],
  ['TypeScript ranks on two planes', { engines: ['TypeScript', 'TypeScript'], planes: 2 }],
  ['native and TypeScript, encrypted', { engines: ['native', 'TypeScript'], encrypted: true }],
  [
    'TypeScript and native, encrypted on two planes',
    { engines: ['TypeScript', 'native'], planes: 2, encrypted: true },
  ],
];

/** Opens every rank afresh and connects each pair. */
export async function wire(ranks: Rank[], wiring: Wiring, oneSided = false): Promise<void> {
  const { engines, planes, ringBytes, encrypted, env, network = 'TCP' } = wiring;
  const settings = { oneSided, planes, encrypted, env };
  await Promise.all(ranks.map((rank, i) => rank.open(engines[i], settings)));
  for (const [high, { routes }] of ranks.entries()) {
    for (let low = 0; low < high; low++) {
      const shared = ringBytes && engines[low] === 'native' && engines[high] === 'native';
      const expected = shared ? 'shared memory' : network;
      const how = { name: String(low), routes, ringBytes };
      expect(await ranks[low].ask('connect', high, how)).toBe(expected);
      expect(await ranks[high].ask('accepted', low)).toBe(expected);
    }
  }
}

/** Where two buffers first differ, or -1. A diff of megabytes would take minutes. */
export function firstDifference(actual: Uint8Array, expected: Uint8Array): number {
  if (Buffer.compare(actual, expected) === 0) return -1;
  const at = expected.findIndex((byte, i) => byte !== actual[i]);
  return at < 0 ? expected.length : at;
}
