import {
  type ChannelOffer,
  type Connection,
  createLog,
  Endpoint,
  type Log,
  type Message,
  raiseAbortFlag,
} from '@hcomm/base-comm/internal';
import { serveBootstrap, BootstrapClient } from '../bootstrap/client.js';
import { endsOf } from '../bootstrap/locate.js';
import { offerTuning } from '../bootstrap/tuning.js';
import { type Failure, inherited } from '../common/failure.js';
import { GroupRouter } from '../common/group-router.js';
import { Directory, type World } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import { FlightRecorder } from '../dfx/flight-recorder.js';
import type { LinkRequest } from '../dfx/overlay.js';
import type { QueryReply, QueryRequest } from '../dfx/query.js';
import type { Activity, Report } from '../dfx/report.js';
import { type Gossip, Monitor, type MonitorEvents } from '../dfx/monitor.js';
import { credentialsOf, Dialler } from '../network/dialler.js';
import { listeningOf, loopbackAddress } from '../network/own-addresses.js';
import type { StandbyRequest } from '../network/standby.js';
import { ChannelBroker, groupOfChannel } from '../resource-mgr/channel-broker.js';
import type { GroupEvent, JoinSpec, MonitorSpec } from './protocol.js';

const STARTING: Report = {
  state: 'starting',
  started: 0,
  finished: 0,
  chain: 0,
  waitsFor: -1,
  transfers: [],
  unchangedMs: 0,
};

const BEATS_PER_TIMEOUT = 4;
const LONGEST_BEAT_MS = 500;

/** One communicator, on the control thread. */
export interface Group {
  readonly agent: Agent;
  readonly monitor: Monitor;
  /** Missing if the rank connects its channels itself. */
  readonly broker: ChannelBroker | undefined;
  /** The nearest ancestor that is not destroyed. */
  parent: Group | undefined;
}

/** One rank's presence on the network. It serves a communicator and all that derive from it. */
export class Agent {
  readonly #groups = new GroupRouter<Group, Report>();
  readonly #config: Config;
  readonly #dialler: Dialler;
  readonly #log: Log;
  #endpoint: Endpoint | undefined;
  #world: World | undefined;

  constructor(private readonly joining: JoinSpec) {
    this.#config = joining.config;
    this.#dialler = new Dialler(joining.rank, joining.bootstrap.credentials);
    this.#log = createLog(this.#config.logLevel, `hccl rank ${joining.rank}`);
  }

  get idle(): boolean {
    return this.#groups.open.size === 0;
  }

  async join(cancelled: AbortSignal): Promise<World> {
    const {
      rank,
      size,
      bootstrap: point,
      servesBootstrap,
      identity,
      own,
      dataPorts,
      timeoutMs,
    } = this.joining;
    const { sockets, bufferBytes, heartbeatTimeoutMs } = this.#config;
    const bootstrap = servesBootstrap ? await serveBootstrap(point, sockets) : undefined;
    // From behind NAT, a host may not reach its own published port.
    const ownWay = bootstrap && !point.loopback && !sockets.whitelist;
    const hosts = ownWay ? [...point.hosts, loopbackAddress(sockets)] : point.hosts;
    const client = new BootstrapClient({ ...point, hosts }, sockets, timeoutMs, cancelled);
    let connection: Connection | undefined;
    try {
      connection = await client.connect();
      // Only now, so that this listener cannot take the bootstrap server's port.
      const { ports } = (this.#endpoint = await Endpoint.open({
        ...sockets,
        addresses: own.bound,
        credentials: credentialsOf(point.credentials, rank),
        onChannel: (offer) => this.#acceptChannel(offer),
        onRequest: (caller, request) => this.#serve(caller, request),
      }));
      const { addresses, chosePlanes, advertised } = own;
      const listening = listeningOf(own, ports, dataPorts ?? ports);
      this.#world = await client.join(connection, {
        type: 'join',
        rank,
        size,
        member: { ...identity, addresses, chosePlanes, advertised, listening },
        ends: endsOf(connection),
        tableFingerprint: this.joining.tableFingerprint,
        tuning: await offerTuning(this.#config.tuningFile),
        bufferBytes,
        heartbeatMs: Math.min(LONGEST_BEAT_MS, heartbeatTimeoutMs / BEATS_PER_TIMEOUT),
      });
      const served = dataPorts ? (['control'] as const) : (['control', 'data'] as const);
      this.#dialler.meet(this.#world.members, this.#endpoint, served);
      return this.#world;
    } catch (error) {
      connection?.close();
      bootstrap?.close();
      this.#close();
      throw error;
    }
  }

  open(
    { spec, recorder: memory }: MonitorSpec,
    parent: Group | undefined,
    predecessor: Group | undefined,
    emit: (event: GroupEvent) => void,
  ): Group {
    const { channels, heartbeatTimeoutMs } = this.#config;
    const directory = new Directory(this.#world!, spec, this.#dialler);
    const recorder = new FlightRecorder(directory.size, memory);
    const broker = channels.crossThread
      ? new ChannelBroker(directory, this.#config, this.#log, {
          fail: (failure) => monitor.fail(failure),
          explain: (symptom) => monitor.explain(symptom),
          sender: (rank) => emit({ type: 'sender', rank }),
        })
      : undefined;
    const events: MonitorEvents = {
      onFailure: (failure) => {
        emit({ type: 'failed', failure });
        raiseAbortFlag(channels.executor, recorder.abortFlag);
        broker?.close();
        this.#failDescendants(group, failure);
      },
      onDeparture: (rank) => (broker ? broker.peerLeft(rank) : emit({ type: 'departed', rank })),
      onStuckSend: (rank, verdict) => emit({ type: 'stuckSend', rank, verdict }),
      activities: () => this.#activities(),
    };
    const monitor: Monitor = new Monitor(
      directory,
      recorder,
      heartbeatTimeoutMs,
      this.#log,
      events,
      predecessor?.monitor,
    );
    const group: Group = { agent: this, monitor, broker, parent };
    this.#groups.add(spec.id, group);
    if (parent?.monitor.failure) this.#failDescendants(parent, parent.monitor.failure);
    return group;
  }

  async close(group: Group): Promise<void> {
    const { monitor, broker, parent } = group;
    await monitor.leave();
    broker?.close();
    for (const other of this.#groups.open.values()) {
      if (other.parent === group) other.parent = parent;
    }
    this.#groups.retire(monitor.directory.spec.id, monitor.farewell());
    if (this.idle) this.#close();
  }

  #close(): void {
    this.#endpoint?.close();
    this.#dialler.close();
  }

  #activities(): Activity[] {
    return [...this.#groups.open.values()].map(({ monitor }) => {
      const { waits, started, finished } = monitor.recorder;
      return monitor.activity(waits.awaitsCollective && started > finished);
    });
  }

  #failDescendants(ancestor: Group, failure: Failure): void {
    for (const { parent, monitor } of this.#groups.open.values()) {
      if (parent === ancestor) monitor.fail(inherited(failure, ancestor.monitor.directory.spec));
    }
  }

  #acceptChannel(offer: ChannelOffer): void {
    this.#groups.route(groupOfChannel(offer.name), (group) =>
      group?.broker ? group.broker.accept(offer) : offer.decline(),
    );
  }

  #serve(connection: Connection, message: Message): void {
    const request = message as LinkRequest | QueryRequest | StandbyRequest;
    if (request.type === 'standby') return this.#dialler.acceptStandby(connection, request);
    const remains = (): Report => this.#groups.closed.get(request.group) ?? STARTING;
    if (request.type === 'query') {
      const { group, question } = request;
      const report = this.#groups.open.get(group)?.monitor.answer(question) ?? {
        ...remains(),
        activities: question.activities ? this.#activities() : undefined,
      };
      connection.send<QueryReply>({ type: 'report', report });
      return connection.finish();
    }
    this.#groups.route(request.group, (group) => {
      if (group) {
        this.#dialler.noteCaller(group.monitor.directory.spec.worldRanks[request.from], connection);
        return group.monitor.accept(connection, request);
      }
      if (remains() !== STARTING) connection.send<Gossip>({ type: 'farewell', report: remains() });
      connection.finish();
    });
  }
}
