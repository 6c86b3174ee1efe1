import {
  type ChannelOffer,
  createLog,
  Endpoint,
  type Log,
  ThreadEndpoint,
  type ThreadOffer,
} from '@hcomm/base-comm/internal';
import type { RankGraph } from '@hcomm/plugin-api';
import type { JobSpec } from '../bootstrap/job.js';
import { identityOf } from '../bootstrap/this-host.js';
import { cancellable } from '../common/cancellable.js';
import { GroupRouter } from '../common/group-router.js';
import type { World } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import { hideJobFromChildren } from '../config-mgr/outer-job.js';
import { ControlClient } from '../control/client.js';
import type { Admissions } from '../growth/admissions.js';
import { credentialsOf, Dialler } from '../network/dialler.js';
import { loopbackOnly, ownAddresses } from '../network/own-addresses.js';
import type { StandbyRequest } from '../network/standby.js';
import { discoverRankGraph } from '../rank-graph/discover.js';
import { planeAddresses } from '../rank-graph/topo-addr-info/plane-addresses.js';
import { type ChannelBroker, groupOfChannel } from '../resource-mgr/channel-broker.js';
import { planeAddressesIn } from '../resource-mgr/links.js';

/** A rank's place in the job that `init` joined or `grow` made. Communicators derived from that share it. */
export interface Membership {
  readonly config: Config;
  readonly world: World;
  /** The graph of the whole job. A rank table's stays as written. */
  rankGraph(lostPlanes: readonly number[]): RankGraph;
  /** This thread's. The control thread has its own. */
  readonly dialler: Dialler;
  readonly log: Log;
  /** Missing in a job of one rank, which needs no control thread. */
  readonly control: { readonly client: ControlClient; readonly agent: number } | undefined;
  /** Where channels cannot cross threads, peers open them to this one. */
  readonly router: GroupRouter<ChannelBroker, undefined>;
  /** Missing with the addon, and in a job of one rank. */
  readonly threads: ThreadEndpoint | undefined;
  readonly admissions: Admissions;
  /** Each communicator calls this when it is made. */
  enter(): void;
  /** Each calls this when it is destroyed. The last one gives up the rank's place. */
  leave(): Promise<void>;
}

export async function joinJob(
  job: JobSpec,
  config: Config,
  admissions: Admissions,
  signal?: AbortSignal,
): Promise<Membership> {
  const { rank, size, bootstrap, servesBootstrap, table } = job;
  const log = createLog(config.logLevel, `hccl rank ${rank}`);
  const router: Membership['router'] = new GroupRouter();
  const onChannel = (offer: ChannelOffer | ThreadOffer): void =>
    router.route(groupOfChannel(offer.name), (broker) =>
      broker ? broker.accept(offer) : offer.decline(),
    );
  const dialler = new Dialler(rank, bootstrap?.credentials ?? { job: '', secret: '' });
  let communicators = 0;
  let stopHiding: () => void;
  const membership = (
    world: World,
    endpoint?: Endpoint,
    threads?: ThreadEndpoint,
  ): Omit<Membership, 'control'> => ({
    config,
    world,
    rankGraph: (lostPlanes) => table?.graph ?? discoverRankGraph(world.members, lostPlanes),
    dialler,
    log,
    router,
    threads,
    admissions,
    enter: () => {
      if (communicators++ > 0) return;
      stopHiding = hideJobFromChildren();
      admissions.hold();
    },
    leave: async () => {
      if (--communicators > 0) return;
      endpoint?.close();
      threads?.close();
      dialler.close();
      stopHiding();
      await admissions.release().catch(() => undefined);
    },
  });
  if (!bootstrap) {
    planeAddresses(config.sockets);
    const member = { ...identityOf(config), addresses: [], chosePlanes: false, listening: [] };
    const world = {
      id: 'alone',
      members: [member],
      bufferBytes: config.bufferBytes,
      heartbeatMs: 0,
    };
    return { ...membership(world), control: undefined };
  }

  const own = bootstrap.loopback
    ? loopbackOnly(config.sockets, bootstrap.hosts[0])
    : ownAddresses(config.sockets, table ? planeAddressesIn(table.graph, rank) : []);
  const client = ControlClient.get();
  const endpoint = config.channels.crossThread
    ? undefined
    : await Endpoint.open({
        ...config.sockets,
        addresses: own.bound,
        credentials: credentialsOf(bootstrap.credentials, rank),
        onChannel,
        onRequest: (connection, request) =>
          dialler.acceptStandby(connection, request as StandbyRequest),
      });
  const threads = config.channels.betweenThreads ? new ThreadEndpoint(onChannel) : undefined;
  const identity = identityOf(config, threads?.address);
  const agent = client.newId();
  const spec = { rank, size, bootstrap, servesBootstrap, config, identity, own };
  const join = (): Promise<World> =>
    client.call('join', agent, {
      ...spec,
      timeoutMs: job.timeoutMs ?? config.connectTimeoutMs,
      tableFingerprint: table?.fingerprint,
      dataPorts: endpoint?.ports,
    });
  try {
    const world = await cancellable('init()', signal, () => client.post('cancel', agent), join);
    dialler.meet(world.members, endpoint, ['data']);
    return { ...membership(world, endpoint, threads), control: { client, agent } };
  } catch (error) {
    endpoint?.close();
    threads?.close();
    dialler.close();
    throw error;
  }
}
