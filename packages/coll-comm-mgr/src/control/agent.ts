import {
  type ChannelOffer,
  type Connection,
  createLog,
  type Credentials,
  Endpoint,
  type Log,
  type Message,
  raiseAbortFlag,
} from '@hcomm/base-comm/internal';
import { hostMeeting, Visit } from '../bootstrap/attend.js';
import { offerTuning } from '../bootstrap/tuning.js';
import { type Failure, inherited } from '../common/failure.js';
import { Switchboard } from '../common/switchboard.js';
import { credentialsOf, Directory, type World } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import { FlightRecorder } from '../dfx/flight-recorder.js';
import type { LinkRequest } from '../dfx/overlay.js';
import type { QueryReply, QueryRequest } from '../dfx/query.js';
import type { Activity, Report } from '../dfx/report.js';
import { type Gossip, Watch, type WatchEvents } from '../dfx/watch.js';
import { ChannelBroker, groupOfChannel } from '../resource-mgr/channel-broker.js';
import type { GroupEvent, JoinSpec, WatchSpec } from './protocol.js';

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
  readonly watch: Watch;
  /** Missing if the rank connects its channels itself. */
  readonly broker: ChannelBroker | undefined;
  /** The nearest ancestor that is not destroyed. */
  parent: Group | undefined;
}

/** One rank's presence on the network. It serves a communicator and all that derive from it. */
export class Agent {
  readonly #groups = new Switchboard<Group, Report>();
  readonly #config: Config;
  readonly #credentials: Credentials;
  readonly #log: Log;
  #endpoint: Endpoint | undefined;
  #world: World | undefined;

  constructor(private readonly joining: JoinSpec) {
    this.#config = joining.config;
    this.#credentials = joining.meeting.credentials;
    this.#log = createLog(this.#config.logLevel, `hccl rank ${joining.rank}`);
  }

  get idle(): boolean {
    return this.#groups.open.size === 0;
  }

  async join(cancelled: AbortSignal): Promise<World> {
    const {
      rank,
      size,
      meeting: point,
      hostsMeeting,
      identity,
      addresses,
      dataPorts,
    } = this.joining;
    const { sockets, connectTimeoutMs, bufferBytes, heartbeatTimeoutMs } = this.#config;
    const visit = new Visit(point, sockets, connectTimeoutMs, cancelled);
    const meeting = hostsMeeting ? await hostMeeting(point, sockets) : undefined;
    let connection: Connection | undefined;
    try {
      connection = await visit.arrive();
      // Only now, so that this listener cannot take the meeting's port.
      const { ports } = (this.#endpoint = await Endpoint.open({
        ...sockets,
        addresses,
        credentials: credentialsOf(this.#credentials, rank),
        onChannel: (offer) => this.#acceptChannel(offer),
        onRequest: (caller, request) => this.#serve(caller, request),
      }));
      return (this.#world = await visit.join(connection, {
        type: 'join',
        rank,
        size,
        member: {
          ...identity,
          addresses: addresses ?? [],
          controlPorts: ports,
          dataPorts: dataPorts ?? ports,
        },
        tableFingerprint: this.joining.tableFingerprint,
        tuning: await offerTuning(this.#config.tuningFile),
        bufferBytes,
        heartbeatMs: Math.min(LONGEST_BEAT_MS, heartbeatTimeoutMs / BEATS_PER_TIMEOUT),
      }));
    } catch (error) {
      connection?.close();
      meeting?.close();
      this.#endpoint?.close();
      throw error;
    }
  }

  open(
    { spec, recorder: memory }: WatchSpec,
    parent: Group | undefined,
    predecessor: Group | undefined,
    emit: (event: GroupEvent) => void,
  ): Group {
    const { native, heartbeatTimeoutMs } = this.#config;
    const directory = new Directory(this.#world!, spec, this.#credentials);
    const recorder = new FlightRecorder(directory.size, memory);
    const broker = native
      ? new ChannelBroker(directory, this.#log, (f) => watch.fail(f))
      : undefined;
    const events: WatchEvents = {
      onFailure: (failure) => {
        emit({ type: 'failed', failure });
        if (native) raiseAbortFlag(recorder.abortFlag);
        else Atomics.store(recorder.abortFlag, 0, 1);
        broker?.close();
        this.#failDescendants(group, failure);
      },
      onDeparture: (rank) => (broker ? broker.peerLeft(rank) : emit({ type: 'departed', rank })),
      onStuckSend: (rank, verdict) => emit({ type: 'stuckSend', rank, verdict }),
      activities: () => this.#activities(),
    };
    const watch: Watch = new Watch(
      directory,
      recorder,
      heartbeatTimeoutMs,
      this.#log,
      events,
      predecessor?.watch,
    );
    const group: Group = { agent: this, watch, broker, parent };
    this.#groups.add(spec.id, group);
    if (parent?.watch.failure) this.#failDescendants(parent, parent.watch.failure);
    return group;
  }

  async close(group: Group): Promise<void> {
    const { watch, broker, parent } = group;
    await watch.leave();
    broker?.close();
    for (const other of this.#groups.open.values()) {
      if (other.parent === group) other.parent = parent;
    }
    this.#groups.retire(watch.directory.spec.id, watch.farewell());
    if (this.idle) this.#endpoint?.close();
  }

  #activities(): Activity[] {
    return [...this.#groups.open.values()].map(({ watch }) => {
      const { waits, started, finished } = watch.recorder;
      return watch.activity(waits.awaitsCollective && started > finished);
    });
  }

  #failDescendants(ancestor: Group, failure: Failure): void {
    for (const { parent, watch } of this.#groups.open.values()) {
      if (parent === ancestor) watch.fail(inherited(failure, ancestor.watch.directory.spec));
    }
  }

  #acceptChannel(offer: ChannelOffer): void {
    this.#groups.route(groupOfChannel(offer.name), (group) =>
      group?.broker ? group.broker.accept(offer) : offer.decline(),
    );
  }

  #serve(connection: Connection, message: Message): void {
    const request = message as LinkRequest | QueryRequest;
    const remains = (): Report => this.#groups.closed.get(request.group) ?? STARTING;
    if (request.type === 'query') {
      const { group, question } = request;
      const report = this.#groups.open.get(group)?.watch.answer(question) ?? {
        ...remains(),
        activities: question.activities ? this.#activities() : undefined,
      };
      connection.send<QueryReply>({ type: 'report', report });
      return connection.finish();
    }
    this.#groups.route(request.group, (group) => {
      if (group) return group.watch.accept(connection, request);
      if (remains() !== STARTING) connection.send<Gossip>({ type: 'farewell', report: remains() });
      connection.finish();
    });
  }
}
