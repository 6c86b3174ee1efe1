import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type Command,
  type Environment,
  type Host,
  installMpi,
  installPeer,
  localHost,
  Running,
  startJob,
} from '@hccl/test-cluster';
import type { Arrays } from './arrays.js';
import { floating, nativeSource, pinned } from './cores.js';
import type { Peer } from './suite.js';

/** A library with its settings. */
export interface Contender {
  readonly name: string;
  readonly ranks: number;
  /** Starts a job whose ranks each connect to the socket and take orders there. */
  start(socket: string): Promise<Running[]>;
}

export type Transport = 'shm' | 'tcp';

/** Only ends a job that hangs. */
const timeoutMs = 1_200_000;

export const builtScript = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export interface HcclOptions {
  readonly name?: string;
  readonly ranks: number;
  readonly hosts?: readonly Host[];
  /** With `copy`, each rank only copies its input to its output. */
  readonly calls?: 'sync' | 'async' | 'copy';
  readonly arrays?: Arrays;
  readonly algo?: string;
  readonly env?: (rank: number) => Environment;
}

export function hccl(options: HcclOptions): Contender {
  const { name = 'HCCL', ranks, hosts = [localHost], algo, env } = options;
  const { calls = 'sync', arrays = 'ordinary' } = options;
  const manner = [calls, arrays, ...(algo ? [algo] : [])];
  const program = [process.execPath, builtScript('rank.js')];
  return {
    name,
    ranks,
    start: (socket) =>
      startJob({
        hosts,
        ranksPerHost: ranks / hosts.length,
        command: (rank) => pinned(rank, [...program, socket, ...manner]),
        env,
        timeoutMs,
      }),
  };
}

/** Two worker ranks of one process, which the kernel places on the two cores. */
export function inWorkers(name: string, arrays: Arrays, HCCL_NATIVE: string): Contender {
  const program = [process.execPath, builtScript('workers.js')];
  const options = { env: { HCCL_NATIVE }, timeoutMs };
  return {
    name,
    ranks: 2,
    start: (socket) =>
      Promise.resolve([new Running(floating([...program, socket, 'sync', arrays]), options)]),
  };
}

/** Otherwise a library's temporary buffers are mapped anew, and fault in, at every large call. */
const KEEP_HEAP = { MALLOC_MMAP_MAX_: '0', MALLOC_TRIM_THRESHOLD_: String(2 ** 32) };

async function mpi(
  title: string,
  library: 'openmpi' | 'mpich',
  ranks: number,
  options: Command,
  env: Environment,
): Promise<Contender> {
  const installed = await installMpi(library);
  const program = await installed.compile(nativeSource('mpi-rank.c'));
  const start = (socket: string): Promise<Running[]> => {
    // One section for each rank, so that taskset pins it exactly as it pins ours.
    const sections = Array.from({ length: ranks }, (_, rank) => [
      ...(rank > 0 ? [':'] : []),
      ...['-n', '1', ...pinned(rank, [program, socket])],
    ]);
    const command = [...installed.launcher, ...options, ...sections.flat()];
    return Promise.resolve([new Running(command, { env: { ...KEEP_HEAP, ...env }, timeoutMs })]);
  };
  return { name: `${title} ${installed.version}`, ranks, start };
}

const MPICH_TRANSPORTS: Record<Transport, Environment> = {
  // Ranks talk through the shared memory of MPICH itself. This keeps UCX off the network.
  shm: { UCX_TLS: 'self,sm' },
  // libfabric's TCP is up to three times as fast as UCX's on large messages.
  tcp: {
    MPIR_CVAR_NOLOCAL: '1',
    MPIR_CVAR_CH4_NETMOD: 'ofi',
    FI_PROVIDER: 'tcp',
    FI_TCP_IFACE: 'lo',
  },
};

/**
 * Gloo has only TCP. Each rank has threads that hand every message to each other, so they may use
 * both cores, and under the batch policy: without it small calls take up to five times as long.
 */
export async function gloo(ranks: number): Promise<Contender> {
  const prefix = await installPeer('pytorch');
  const installed = readdirSync(join(prefix, 'conda-meta')).join(' ');
  const version = /\bpytorch-(\d+\.\d+)/.exec(installed)?.[1] ?? 'unknown';
  const program = ['chrt', '--batch', '0', join(prefix, 'bin/python'), nativeSource('gloo-job.py')];
  const options = { env: { ...KEEP_HEAP, OMP_NUM_THREADS: '1' }, timeoutMs };
  return {
    name: `Gloo (PyTorch ${version})`,
    ranks,
    start: (socket) =>
      Promise.resolve([new Running(floating([...program, socket, `${ranks}`]), options)]),
  };
}

/** On shared memory each of these is the fastest in some cells. */
const OPEN_MPI_SETTINGS: Record<string, Environment> = {
  'Open MPI': {},
  'Open MPI (coll sm)': { OMPI_MCA_coll_sm_priority: '100' },
  'Open MPI (no CMA)': { OMPI_MCA_smsc: '^cma' },
};

async function openMpi(ranks: number, transport: Transport): Promise<Contender[]> {
  const settings = Object.entries(OPEN_MPI_SETTINGS).slice(0, transport === 'shm' ? undefined : 1);
  const contenders: Contender[] = [];
  for (const [title, setting] of settings) {
    const env = {
      OMPI_MCA_pml: 'ob1',
      OMPI_MCA_btl: transport === 'shm' ? 'self,sm' : 'self,tcp',
      OMPI_MCA_btl_tcp_if_include: 'lo',
      OMPI_MCA_mpi_yield_when_idle: ranks > 2 ? '1' : '0',
      ...setting,
    };
    contenders.push(await mpi(title, 'openmpi', ranks, ['--bind-to', 'none'], env));
  }
  return contenders;
}

function mpich(ranks: number, transport: Transport): Promise<Contender> {
  return mpi('MPICH', 'mpich', ranks, [], {
    ...MPICH_TRANSPORTS[transport],
    ...(ranks > 2 && {
      MPIR_CVAR_CH4_PROGRESS_THROTTLE: '1',
      MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT: '1',
    }),
  });
}

/** The chosen libraries, each at its best for the transport and the number of ranks. */
export async function peersOf(
  chosen: readonly Peer[],
  ranks: number,
  transport: Transport,
): Promise<Contender[]> {
  const setUp = { openmpi: openMpi, mpich, gloo };
  const peers: Contender[] = [];
  for (const peer of chosen) peers.push(...[await setUp[peer](ranks, transport)].flat());
  return peers;
}
