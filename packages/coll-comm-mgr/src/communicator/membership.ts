import { createLog, type Credentials, Endpoint, type Log } from '@hcomm/base-comm/internal';
import { HcclError, type RankGraph } from '@hcomm/plugin-api';
import type { JobSpec } from '../bootstrap/job.js';
import type { BootstrapAddress } from '../bootstrap/server.js';
import { identityOf, isLoopback, loopbackAddress } from '../bootstrap/this-host.js';
import { GroupRouter } from '../common/group-router.js';
import { credentialsOf, type World } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import { hideJobFromChildren } from '../config-mgr/outer-job.js';
import { ControlClient } from '../control/client.js';
import { discoverRankGraph } from '../rank-graph/discover.js';
import { planeAddresses } from '../rank-graph/topo-addr-info/plane-addresses.js';
import { type ChannelBroker, groupOfChannel } from '../resource-mgr/channel-broker.js';

/** A rank's place in the job that `init` joined. Communicators derived from that share it. */
export interface Membership {
  readonly config: Config;
  readonly world: World;
  /** The graph of the whole job. A rank table's stays as written: its planes are not the sockets'. */
  rankGraph(lostPlanes: readonly number[]): RankGraph;
  readonly credentials: Credentials;
  readonly log: Log;
  /** Missing in a job of one rank, which needs no control thread. */
  readonly control: { readonly client: ControlClient; readonly agent: number } | undefined;
  /** Where channels cannot cross threads, peers open them to this one. */
  readonly router: GroupRouter<ChannelBroker, undefined>;
  /** Each communicator calls this when it is made. */
  enter(): void;
  /** Each calls this when it is destroyed. The last one gives up the rank's place. */
  leave(): void;
}

export function abortedWait(what: string, signal: AbortSignal): HcclError {
  return new HcclError('HCCL_E_UNAVAIL', `${what} was aborted by its signal.`, {
    cause: signal.reason,
  });
}

/** Waits for a command that `cancel` ends early. */
export async function cancellable<T>(
  what: string,
  signal: AbortSignal | undefined,
  cancel: () => void,
  start: () => Promise<T>,
): Promise<T> {
  if (signal?.aborted) throw abortedWait(what, signal);
  signal?.addEventListener('abort', cancel);
  try {
    return await start();
  } catch (error) {
    throw signal?.aborted ? abortedWait(what, signal) : error;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

function listenAddresses(
  { sockets }: Config,
  { loopback, hosts }: BootstrapAddress,
): string[] | undefined {
  const planes = planeAddresses(sockets);
  if (!loopback) return planes;
  const local = planes?.filter(isLoopback) ?? [];
  return local.length > 0 ? local : [hosts[0].includes(':') ? hosts[0] : loopbackAddress(sockets)];
}

export async function joinJob(
  job: JobSpec,
  config: Config,
  signal?: AbortSignal,
): Promise<Membership> {
  const { rank, size, bootstrap, servesBootstrap, table } = job;
  const identity = identityOf(config);
  const log = createLog(config.logLevel, `hccl rank ${rank}`);
  const router: Membership['router'] = new GroupRouter();
  let communicators = 0;
  let stopHiding: () => void;
  const membership = (world: World, endpoint?: Endpoint): Omit<Membership, 'control'> => ({
    config,
    world,
    rankGraph: (lostPlanes) => table?.graph ?? discoverRankGraph(world.members, lostPlanes),
    credentials: bootstrap?.credentials ?? { job: '', secret: '' },
    log,
    router,
    enter: () => {
      if (communicators++ === 0) stopHiding = hideJobFromChildren();
    },
    leave: () => {
      if (--communicators > 0) return;
      endpoint?.close();
      stopHiding();
    },
  });
  if (!bootstrap) {
    planeAddresses(config.sockets);
    const member = { ...identity, addresses: [], controlPorts: [], dataPorts: [] };
    const world = {
      id: 'alone',
      members: [member],
      bufferBytes: config.bufferBytes,
      heartbeatMs: 0,
    };
    return { ...membership(world), control: undefined };
  }

  const addresses = listenAddresses(config, bootstrap);
  const client = ControlClient.get();
  const endpoint = config.channels.crossThread
    ? undefined
    : await Endpoint.open({
        ...config.sockets,
        addresses,
        credentials: credentialsOf(bootstrap.credentials, rank),
        onChannel: (offer) =>
          router.route(groupOfChannel(offer.name), (broker) =>
            broker ? broker.accept(offer) : offer.decline(),
          ),
      });
  const agent = client.newId();
  const spec = { rank, size, bootstrap, servesBootstrap, config, identity, addresses };
  const join = (): Promise<World> =>
    client.call('join', agent, {
      ...spec,
      tableFingerprint: table?.fingerprint,
      dataPorts: endpoint?.ports,
    });
  try {
    const world = await cancellable('init()', signal, () => client.post('cancel', agent), join);
    return { ...membership(world, endpoint), control: { client, agent } };
  } catch (error) {
    endpoint?.close();
    throw error;
  }
}
