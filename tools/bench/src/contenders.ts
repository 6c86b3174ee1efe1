import { fileURLToPath } from 'node:url';
import {
  type Command,
  type Environment,
  type Host,
  installMpi,
  localHost,
  Running,
  startJob,
} from '@hccl/test-cluster';
import { nativeSource, pinned } from './cores.js';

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
  readonly calls?: 'sync' | 'async';
  readonly algo?: string;
  readonly env?: (rank: number) => Environment;
}

export function hccl(options: HcclOptions): Contender {
  const { name = 'HCCL', ranks, hosts = [localHost], calls = 'sync', algo, env } = options;
  const program = [process.execPath, builtScript('rank.js')];
  return {
    name,
    ranks,
    start: (socket) =>
      startJob({
        hosts,
        ranksPerHost: ranks / hosts.length,
        command: (rank) => pinned(rank, [...program, socket, calls, ...(algo ? [algo] : [])]),
        env,
        timeoutMs,
      }),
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

export const OPEN_MPI = 'Open MPI';

/** Both libraries, each at its best for the transport and the number of ranks. */
export async function mpiLibraries(ranks: number, transport: Transport): Promise<Contender[]> {
  const crowded = ranks > 2;
  const openMpi = await mpi(OPEN_MPI, 'openmpi', ranks, ['--bind-to', 'none'], {
    OMPI_MCA_pml: 'ob1',
    OMPI_MCA_btl: transport === 'shm' ? 'self,sm' : 'self,tcp',
    OMPI_MCA_btl_tcp_if_include: 'lo',
    OMPI_MCA_mpi_yield_when_idle: crowded ? '1' : '0',
  });
  const mpich = await mpi('MPICH', 'mpich', ranks, [], {
    ...MPICH_TRANSPORTS[transport],
    ...(crowded && {
      MPIR_CVAR_CH4_PROGRESS_THROTTLE: '1',
      MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT: '1',
    }),
  });
  return [openMpi, mpich];
}
