import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import { checkWhole, expected } from '@hcomm/plugin-api/internal';
import { isLoopback } from '../common/address.js';
import { encrypts, readEncryptMode } from '../config-mgr/encryption.js';
import { nativeSupport } from '../config-mgr/native-support.js';
import { newSecret } from '../config-mgr/secret.js';
import { createEngine } from '../primitives/index.js';
import { Endpoint } from '../resource/endpoint.js';
import type { MemoryFile } from '../resource/mapped-memory.js';
import { canEncrypt, type ChannelSupport, channelSupport } from '../resource/transport/index.js';
import { timeoutOf } from './arguments.js';
import { type ChannelOwner, OwnChannel } from './channel.js';
import { decodeDescriptor, encodeDescriptor } from './descriptor.js';
import { dialDuplex, JOB, type Duplex, DuplexAcceptor } from './duplex.js';
import { allocate, OwnMemory } from './memory.js';
import { WorkQueue } from './queue.js';
import { OwnThread } from './thread.js';
import type {
  CommChannelOptions,
  CommEndpoint,
  CommEndpointOptions,
  TimeoutOption,
} from './types.js';
import { destroyed, startDeadline, timedOut, Waiters } from './waiting.js';

const USUAL_TIMEOUT_MS = 120_000;

/** Listens for peers. An idle endpoint keeps no process alive. */
export function createEndpoint(options: CommEndpointOptions = {}): Promise<CommEndpoint> {
  return OwnEndpoint.open(options);
}

class OwnEndpoint implements CommEndpoint {
  readonly engine: CommEndpoint['engine'];
  readonly #support: ChannelSupport;
  readonly #host = process.env.HCCL_HOST_ID || hostname();
  readonly #encrypt = readEncryptMode(process.env);
  readonly #owner: ChannelOwner;
  readonly #acceptor: DuplexAcceptor;
  readonly #channels = new Set<OwnChannel>();
  readonly #unaccepted: OwnChannel[] = [];
  readonly #accepting = new Waiters();
  readonly #dialling = new Set<AbortController>();
  readonly #queues = new Set<WorkQueue>();
  readonly #memories = new Set<OwnMemory>();
  #listening: Endpoint | undefined;
  #descriptor = '';
  #destroyed = false;

  private constructor(
    timeoutMs: number,
    leavesHost: boolean,
    onChannel: CommEndpointOptions['onChannel'],
  ) {
    const native =
      nativeSupport(process.env).available &&
      (canEncrypt('native') || !encrypts(this.#encrypt, leavesHost));
    const executor = native ? 'native' : 'typescript';
    this.#support = channelSupport(executor, process.env);
    this.engine = executor === 'native' ? 'AICPU_TS' : 'CPU_TS';
    // Nothing here knows how many threads share the cores, and yielding is the safe guess.
    const engine = createEngine({ executor, oversubscribed: true });
    this.#owner = { engine, timeoutMs, release: (channel) => this.#release(channel) };
    this.#acceptor = new DuplexAcceptor(this.#support, (duplex) => {
      if (onChannel) return onChannel(this.#adopt(duplex));
      this.#unaccepted.push(this.#adopt(duplex));
      this.#accepting.changed();
    });
  }

  static async open(options: CommEndpointOptions): Promise<OwnEndpoint> {
    const call = 'createEndpoint';
    const timeoutMs = timeoutOf(call, options, USUAL_TIMEOUT_MS, 'addresses', 'port', 'onChannel');
    const { addresses = ['127.0.0.1'], port = 0, onChannel } = options;
    if (onChannel !== undefined && typeof onChannel !== 'function')
      expected(call, 'onChannel', onChannel, 'a function');
    checkWhole(call, 'port', port, 0, 65535);
    const isReachable = (address: string): boolean => isIP(address) !== 0 && /[^0.:]/.test(address);
    if (!Array.isArray(addresses) || addresses.length === 0 || !addresses.every(isReachable)) {
      expected(
        call,
        'addresses',
        addresses,
        'a list of IP addresses at which peers reach this host',
      );
    }
    const endpoint = new OwnEndpoint(timeoutMs, !addresses.every(isLoopback), onChannel);
    try {
      await endpoint.#listen([...(addresses as string[])], port);
      return endpoint;
    } catch (error) {
      endpoint.destroy();
      const { cause } = error as { cause?: Error };
      const message = `${call}: cannot listen (${cause?.message}). Check addresses and port.`;
      throw new HcclError('HCCL_E_SYSCALL', message, { cause });
    }
  }

  get descriptor(): string {
    return this.#descriptor;
  }

  async connect(descriptor: string, options: CommChannelOptions = {}): Promise<OwnChannel> {
    const timeoutMs = this.#admit('connect', options, 'transport');
    const { transport } = options;
    if (transport !== undefined && transport !== 'TCP')
      expected('connect', 'transport', transport, "'TCP'");
    const peer = decodeDescriptor(descriptor);
    const shared = transport === undefined && peer.host === this.#host;
    const transports = this.#support.transports.filter((name) => !transport || name === 'tcp');
    const support = { ...this.#support, transports };
    const dialling = new AbortController();
    const awaited = `the endpoint at ${peer.routes[0].host} to answer`;
    const deadline = startDeadline(timeoutMs, () =>
      dialling.abort(timedOut('connect', timeoutMs, awaited)),
    );
    this.#dialling.add(dialling);
    try {
      const how = { support, encrypt: this.#encrypt, shared };
      return this.#adopt(await dialDuplex(peer, { ...how, signal: dialling.signal }));
    } finally {
      clearTimeout(deadline);
      this.#dialling.delete(dialling);
    }
  }

  async accept(options: TimeoutOption = {}): Promise<OwnChannel> {
    const timeoutMs = this.#admit('accept', options);
    const next = (): OwnChannel | undefined => {
      this.#admit('accept');
      return this.#unaccepted.shift();
    };
    return this.#accepting.until(next, timeoutMs, () =>
      timedOut('accept', timeoutMs, 'a peer to connect'),
    );
  }

  createThread(options: TimeoutOption = {}): OwnThread {
    const timeoutMs = this.#admit('createThread', options);
    const thread = this.#owner.engine.createThread();
    const queue: WorkQueue = new WorkQueue(thread, timeoutMs, () => this.#queues.delete(queue));
    this.#queues.add(queue);
    return new OwnThread(this.#owner, queue);
  }

  registerMemory<T extends TypedArray>(array: T): OwnMemory<T> {
    this.#admit('registerMemory');
    return this.#register(array, undefined);
  }

  allocMemory<T extends TypedArray>(Kind: new (length: number) => T, length: number): OwnMemory<T> {
    this.#admit('allocMemory');
    const { sharesMemory, registersArrays } = this.#support;
    return this.#register(...allocate(Kind, length, sharesMemory || registersArrays));
  }

  destroy(reason?: HcclError): void {
    if (this.#destroyed) return;
    this.#destroyed = true;
    this.#listening?.close();
    this.#acceptor.close();
    this.#accepting.changed();
    for (const dialling of this.#dialling) dialling.abort(destroyed('connect', 'endpoint'));
    const error =
      reason instanceof HcclError
        ? reason
        : new HcclError('HCCL_E_UNAVAIL', 'Its endpoint was destroyed.');
    for (const queue of this.#queues) queue.fail(error);
    for (const channel of this.#channels) channel.destroy();
    for (const memory of this.#memories) memory.deregister();
    this.#owner.engine.close();
  }

  [Symbol.dispose](): void {
    this.destroy();
  }

  async #listen(addresses: readonly string[], port: number): Promise<void> {
    const secret = newSecret();
    const { onChannel, onRequest } = this.#acceptor;
    const credentials = { job: JOB, secret, encrypt: this.#encrypt };
    const ports = port === 0 ? [] : [[port, port] as const];
    const listening = await Endpoint.open({ addresses, ports, credentials, onChannel, onRequest });
    const routes = addresses.map((host, plane) => ({ host, port: listening.ports[plane] }));
    this.#listening = listening;
    this.#descriptor = encodeDescriptor({ host: this.#host, routes, secret });
  }

  /** Checks that the endpoint lives and the options are right, and gives the timeout. */
  #admit(call: string, options: TimeoutOption = {}, ...others: string[]): number {
    if (this.#destroyed) throw destroyed(call, 'endpoint');
    return timeoutOf(call, options, this.#owner.timeoutMs, ...others);
  }

  #adopt(duplex: Duplex): OwnChannel {
    const channel = new OwnChannel(this.#owner, duplex);
    this.#channels.add(channel);
    return channel;
  }

  #release(channel: OwnChannel): void {
    const error = new HcclError('HCCL_E_UNAVAIL', 'A channel that it was using was destroyed.');
    this.#channels.delete(channel);
    // A destroyed endpoint ends all its Threads, with its own reason.
    for (const queue of this.#destroyed ? [] : this.#queues) {
      if (queue.has((work) => work.channel === channel)) queue.fail(error);
    }
  }

  #register<T extends TypedArray>(array: T, file: MemoryFile | undefined): OwnMemory<T> {
    const memory = new OwnMemory(array, file, (each) => this.#memories.delete(each));
    this.#memories.add(memory);
    return memory;
  }
}
