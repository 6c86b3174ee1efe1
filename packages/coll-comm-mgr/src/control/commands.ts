import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { createLog, type SocketConfig } from '@hcomm/base-comm/internal';
import { HcclError } from '@hcomm/plugin-api';
import {
  type BootstrapAddress,
  BootstrapServer,
  type BootstrapServerOptions,
} from '../bootstrap/server.js';
import { runningMs } from '../common/clock.js';
import type { Failure } from '../common/failure.js';
import type { Route } from '../common/member.js';
import type { World } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import type { Symptom } from '../dfx/report.js';
import type { Decision } from '../dfx/recovery/votes.js';
import { StatusServer } from '../dfx/status/server.js';
import type { Monitor } from '../dfx/monitor.js';
import { Applicant } from '../growth/applicant.js';
import type { Invitation } from '../growth/protocol.js';
import { Waitlist } from '../growth/waitlist.js';
import type { Lane } from '../resource-mgr/channel-broker.js';
import { Agent, type Group } from './agent.js';
import type { Commands, GroupEvent, JoinSpec, MonitorSpec } from './protocol.js';

const ROLL_CALL_POLL_MS = 20;
const DEATH_NEWS_MS = 500;

/** Everything that the control thread does for the thread that started it. */
export class Controller implements Commands {
  readonly #agents = new Map<number, Agent>();
  readonly #groups = new Map<number, Group>();
  readonly #cancellers = new Map<number, AbortController>();
  readonly #servers = new Map<number, BootstrapServer>();
  readonly #waitlists = new Map<number, Waitlist>();
  readonly #applicants = new Map<number, Applicant>();
  readonly #leaving = new Map<number, Promise<void>>();
  readonly #status: StatusServer;

  constructor(
    home: string | undefined,
    private readonly emit: (group: number, event: GroupEvent) => void,
  ) {
    this.#status = new StatusServer(home, () => [...this.#groups.values()].map((g) => g.monitor));
  }

  async serveBootstrap(place: BootstrapServerOptions, id?: number): Promise<number> {
    const server = new BootstrapServer(place);
    if (id !== undefined) this.#servers.set(id, server);
    try {
      return await server.listen();
    } catch (error) {
      const message = `Cannot listen for the ranks (${(error as Error).message}). The address must be one of this host's, with a free port.`;
      throw new HcclError('HCCL_E_SYSCALL', message);
    }
  }

  async join(id: number, spec: JoinSpec): Promise<World> {
    const agent = new Agent(spec);
    const world = await this.#cancellable(id, (signal) => agent.join(signal));
    this.#agents.set(id, agent);
    return world;
  }

  cancel(id: number): void {
    this.#cancellers.get(id)?.abort();
    for (const each of [this.#servers, this.#applicants]) {
      each.get(id)?.close();
      each.delete(id);
    }
  }

  async monitor(id: number, spec: MonitorSpec): Promise<void> {
    const [parent, predecessor] = [spec.parent, spec.predecessor].map((other) =>
      other === undefined ? undefined : this.#groups.get(other),
    );
    const emit = (event: GroupEvent): void => this.emit(id, event);
    const group = this.#agents.get(spec.agent)!.open(spec, parent, predecessor, emit);
    this.#groups.set(id, group);
    this.#status.open();
    await group.monitor.ready(spec.timeoutMs);
    if (predecessor) await callRoll(group.monitor, spec.timeoutMs);
  }

  openChannel(id: number, lane: Lane, peer: number, links: readonly Route[]): void {
    this.#groups.get(id)?.broker?.open(lane, peer, links);
  }

  explain(id: number, symptom: Symptom): void {
    const group = this.#groups.get(id);
    if (symptom.kind === 'closed') group?.broker?.sample();
    group?.monitor.explain(symptom);
  }

  fail(id: number, failure: Failure): void {
    this.#groups.get(id)?.monitor.fail(failure);
  }

  checkSends(): void {
    for (const { monitor } of this.#groups.values()) monitor.checkSends();
  }

  shrink(id: number, timeoutMs: number, prepared: boolean): Promise<Decision> {
    const { shrinker } = this.#groups.get(id)!.monitor;
    return this.#cancellable(id, (signal) => shrinker.run(timeoutMs, signal, prepared));
  }

  noteGrown(id: number): void {
    const { shrinker, directory } = this.#groups.get(id)!.monitor;
    const ranks = [...directory.spec.worldRanks.keys()];
    shrinker.hear({ decided: { ranks, lastCommonCall: 0, lostPlanes: [], grown: true } });
  }

  listNewcomers(
    id: number,
    point: BootstrapAddress,
    { sockets, logLevel }: Config,
    hosts: readonly string[],
  ): Promise<string[]> {
    if (!this.#waitlists.has(id))
      this.#waitlists.set(id, new Waitlist(point, sockets.whitelist, createLog(logLevel, 'hccl')));
    return this.#waitlists.get(id)!.list(hosts);
  }

  invite(id: number, newcomer: string, invitation: Invitation): Promise<void> {
    return this.#waitlists.get(id)!.invite(newcomer, invitation);
  }

  settleInvitations(id: number, committed: boolean): void {
    this.#waitlists.get(id)?.settle(committed);
  }

  async closeWaitlist(id: number): Promise<void> {
    this.#waitlists.get(id)?.close();
    this.#waitlists.delete(id);
    await nextTurn();
  }

  apply(
    id: number,
    point: BootstrapAddress,
    sockets: SocketConfig,
    leftMs: number,
    timeoutMs: number,
  ): Promise<Invitation> {
    const applicant = new Applicant(point, sockets);
    this.#applicants.set(id, applicant);
    return applicant.apply(leftMs, timeoutMs);
  }

  async awaitCommit(id: number): Promise<boolean> {
    return (await this.#applicants.get(id)?.committed()) ?? false;
  }

  leave(id: number): Promise<void> {
    const leaving =
      this.#leaving.get(id) ?? this.#close(id).finally(() => this.#leaving.delete(id));
    this.#leaving.set(id, leaving);
    return leaving;
  }

  async exit(exitCode: number, done: Int32Array): Promise<void> {
    if (exitCode === 0) await Promise.all([...this.#groups.keys()].map((id) => this.leave(id)));
    else for (const { monitor } of this.#groups.values()) monitor.announceCrash(exitCode);
    this.#status.close();
    await nextTurn();
    Atomics.store(done, 0, 1);
    Atomics.notify(done, 0);
  }

  async #close(id: number): Promise<void> {
    const group = this.#groups.get(id);
    if (!group) return;
    this.cancel(id);
    await group.agent.close(group);
    this.#groups.delete(id);
    for (const [agentId, agent] of this.#agents) {
      if (agent === group.agent && agent.idle) this.#agents.delete(agentId);
    }
    if (this.#groups.size === 0) this.#status.close();
    // Sockets close on the next turn, and `destroy` promises that they have.
    await nextTurn();
  }

  async #cancellable<T>(id: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const canceller = new AbortController();
    this.#cancellers.set(id, canceller);
    try {
      return await work(canceller.signal);
    } finally {
      this.#cancellers.delete(id);
    }
  }
}

/** So that a rank which died while the group was being agreed on is noticed by all, up front. */
async function callRoll(monitor: Monitor, timeoutMs: number): Promise<void> {
  const began = runningMs();
  for (let absent: number[] | undefined; !monitor.over && absent?.length !== 0;) {
    if (absent) await sleep(ROLL_CALL_POLL_MS);
    const waitedMs = runningMs() - began;
    absent = [...(await monitor.survey({}, absent))].flatMap(([rank, answer]) => {
      if (monitor.departures.has(rank)) return [];
      if (answer === 'gone') return waitedMs < DEATH_NEWS_MS ? [rank] : [];
      return (answer === 'silent' || answer.state === 'starting') && waitedMs < timeoutMs
        ? [rank]
        : [];
    });
  }
}
