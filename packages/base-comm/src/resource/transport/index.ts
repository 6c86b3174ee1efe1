// A new transport gets a folder beside this file, and an entry below for each executor that has it.
import { refuse } from '@hcomm/plugin-api/internal';
import { addon } from '../../common/addon.js';
import {
  type Executor,
  NativeHandle,
  type StreamHandle,
  TypeScriptHandle,
} from '../../common/channel-handle.js';
import { type RdmaConfig, readRdmaConfig } from '../../config-mgr/rdma-config.js';
import { type Environment, type Grammar, readVariable } from '../../config-mgr/variables.js';
import { hasDevice } from './rdma/ports.js';
import { nativeRdma } from './rdma/rdma-transport.js';
import { nativeShm } from './shm/shm-transport.js';
import { nativeTcp, typeScriptTcp } from './tcp/tcp-transport.js';
import { threadsShareMemory } from './threads/thread-endpoint.js';
import type { Transport } from './transport.js';

/** In the default order. */
const TRANSPORT_NAMES = ['shm', 'rdma', 'tcp'] as const;
type TransportName = (typeof TRANSPORT_NAMES)[number];

interface Streams<Handle extends StreamHandle> {
  readonly open: (key: string) => Handle;
  readonly transports: Partial<Record<TransportName, Transport<Handle>>>;
  readonly crossThread: boolean;
}

export const STREAMS: Readonly<Record<Executor, Streams<StreamHandle>>> = {
  native: {
    open: (key) => new NativeHandle(key),
    transports: { shm: nativeShm, rdma: nativeRdma, tcp: nativeTcp },
    crossThread: true,
  } satisfies Streams<NativeHandle>,
  typescript: {
    open: () => new TypeScriptHandle(),
    transports: { tcp: typeScriptTcp },
    // A `net.Socket` cannot cross threads.
    crossThread: false,
  } satisfies Streams<TypeScriptHandle>,
};

/** What the channels of one rank or endpoint can do. It is plain data. */
export interface ChannelSupport {
  readonly executor: Executor;
  /** Those that it offers, best first. */
  readonly transports: readonly TransportName[];
  /** Peers on its host can map its arrays. */
  readonly sharesMemory: boolean;
  /** A device may move its mapped arrays, so they are worth having without such peers. */
  readonly registersArrays: boolean;
  /** One thread can connect a channel that another uses. */
  readonly crossThread: boolean;
  /** It reaches the threads of its process through a `ThreadEndpoint`, before any of `transports`. */
  readonly betweenThreads: boolean;
  readonly rdma: RdmaConfig;
}

const transportList: Grammar<TransportName[]> = {
  expected: `some of ${TRANSPORT_NAMES.join(', ')}, in order and with commas between them`,
  parse: (text) => {
    const names = text.toLowerCase().split(/\s*,\s*/) as TransportName[];
    return names.every((name) => TRANSPORT_NAMES.includes(name)) ? [...new Set(names)] : undefined;
  },
};

/** The addon needs a runtime that exports its OpenSSL, as Node does. */
export const canEncrypt = (executor: Executor): boolean =>
  executor === 'typescript' || addon().canEncrypt() === 1;

/** Reads HCCL_TRANSPORTS and HCCL_RDMA_*. */
export function channelSupport(executor: Executor, env: Environment = {}): ChannelSupport {
  const { transports: built, crossThread } = STREAMS[executor];
  const wanted = readVariable(env, 'HCCL_TRANSPORTS', transportList) ?? TRANSPORT_NAMES;
  const transports = wanted.filter((name) => name in built);
  const first = wanted.find((name) => name === 'shm' || name in built);
  const betweenThreads = !built.shm && first === 'shm' && threadsShareMemory();
  if (transports.length === 0 && !betweenThreads) {
    refuse(
      `HCCL_TRANSPORTS=${wanted.join(',')} leaves this process no transport, since it has only ` +
        `${Object.keys(built).join(' and ')}. Add tcp to the list, or unset it.`,
    );
  }
  const sharesMemory = transports.some((name) => built[name]!.sharesMemory);
  const registersArrays = transports.includes('rdma') && hasDevice();
  const rdma = readRdmaConfig(env);
  return { executor, transports, sharesMemory, registersArrays, crossThread, betweenThreads, rdma };
}
