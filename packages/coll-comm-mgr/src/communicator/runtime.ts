import { createLog } from '@hcomm/base-comm/internal';
import {
  type Engine,
  HcclError,
  type RankGraph,
  type Signature,
  type WaitOptions,
} from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import { cancellable } from '../common/cancellable.js';
import { type Failure, inherited } from '../common/failure.js';
import { capitalised, duration, listOf } from '../common/phrases.js';
import { Directory, type GroupSpec } from '../common/world.js';
import type { GroupListener } from '../control/client.js';
import type { GroupEvent } from '../control/protocol.js';
import { describeCall, type Fields, FlightRecorder } from '../dfx/flight-recorder.js';
import { blame, type Symptom } from '../dfx/report.js';
import type { Decision } from '../dfx/recovery/votes.js';
import { RankMessenger } from '../messages/messenger.js';
import { ChannelBroker, channelEnd } from '../resource-mgr/channel-broker.js';
import { linksTo } from '../resource-mgr/links.js';
import { Resources } from '../resource-mgr/resources.js';
import { ThreadPeers } from '../resource-mgr/thread-peers.js';
import { CommunicatorTrace, flushIfDue } from '../trace/communicator-trace.js';
import { BufferedSends } from './buffered-sends.js';
import { CallSignals } from './call-signals.js';
import { FailureSignal } from './failure-signal.js';
import { CallLauncher, type LauncherHost } from './launcher.js';
import { oversubscribedKernels } from './layout.js';
import type { Membership } from './membership.js';
import { PendingCalls } from './pending-calls.js';
import { TracedLauncher } from './traced-launcher.js';

const RECENT_CALLS = 4;

/** The life of one communicator on its rank's own thread: it starts, may fail, and is destroyed. */
export class Runtime implements LauncherHost, GroupListener {
  readonly directory: Directory;
  readonly recorder: FlightRecorder;
  readonly resources: Resources;
  readonly threadPeers: ThreadPeers | undefined;
  readonly launcher: CallLauncher;
  readonly messenger: RankMessenger;
  readonly pending: PendingCalls;
  readonly sends = new BufferedSends(this, (message) => this.membership.log('warn', message));
  readonly signals = new CallSignals((reason) => this.abort(reason));
  readonly engine: Engine | undefined;
  readonly execTimeoutMs: number;
  readonly warnAfterMs: number;
  readonly logCall: LauncherHost['logCall'];
  /** Why calls fail: the first failure, or that it is destroyed. */
  error: HcclError | undefined;

  readonly #id: number;
  readonly #broker: ChannelBroker | undefined;
  readonly #trace: CommunicatorTrace | undefined;
  readonly #failed = new FailureSignal();
  readonly #children = new Set<Runtime>();
  #parent: Runtime | undefined;
  /** Its first failure, which may come after `destroy` has begun. */
  #failure: { readonly error: HcclError; readonly origin: string | undefined } | undefined;
  /** A mismatch that this rank answers for. Results may be wrong, so it must not get lost. */
  #mismatch: HcclError | undefined;
  /** Some code on this rank has been told of the failure. */
  #seen = false;
  #destroying: Promise<void> | undefined;

  constructor(
    readonly membership: Membership,
    spec: GroupSpec,
    rankGraph: RankGraph,
    parent: Runtime | undefined,
  ) {
    const { config, world, dialler, control, log, router } = membership;
    ({
      engine: this.engine,
      execTimeoutMs: this.execTimeoutMs,
      warnAfterMs: this.warnAfterMs,
    } = config);
    this.directory = new Directory(world, spec, dialler);
    this.recorder = new FlightRecorder(this.directory.size);
    this.pending = new PendingCalls(this.recorder);
    this.#id = control?.client.newId() ?? 0;
    this.#adopt(parent);
    if (config.logsCalls) this.logCall = (subject, signature) => this.#logCall(subject, signature);
    this.threadPeers = ThreadPeers.of(membership.threads, this.directory);
    if (!config.channels.crossThread) {
      this.#broker = new ChannelBroker(
        this.directory,
        config,
        log,
        {
          fail: (failure) => this.#failHere(failure),
          explain: (symptom) => this.explain(symptom),
          sender: (rank) => this.onEvent({ type: 'sender', rank }),
        },
        this.threadPeers,
      );
    }
    const oversubscribed = oversubscribedKernels(world.members).has(
      this.directory.member(spec.rank).kernel,
    );
    this.#trace = CommunicatorTrace.of(membership, spec);
    this.resources = new Resources(
      this.recorder,
      { executor: config.channels.executor, oversubscribed, betweenThreads: !!this.threadPeers },
      (lane, peer) => {
        const links = linksTo(rankGraph, this.directory, peer);
        if (this.#broker) return this.#broker.open(lane, peer, links);
        control?.client.post('openChannel', this.#id, lane, peer, links);
        return channelEnd(spec, config.channels, lane, peer);
      },
      this.#trace,
    );
    this.launcher = this.#trace ? new TracedLauncher(this, this.#trace) : new CallLauncher(this);
    this.messenger = new RankMessenger(this);
    if (this.#broker) router.add(spec.id, this.#broker);
    membership.enter();
  }

  get canBlock(): boolean {
    const reached = this.threadPeers?.addresses.size ?? 1;
    return this.resources.engine.canBlock || reached === this.directory.size;
  }

  get signal(): AbortSignal {
    return this.#failed.signal;
  }

  get destroyed(): boolean {
    return this.#destroying !== undefined;
  }

  /** Goes on with `then` when the communicator is connected, or has failed. */
  async start<Result>(
    then: () => Result | Promise<Result>,
    predecessor?: Runtime,
    timeoutMs = this.membership.config.connectTimeoutMs,
  ): Promise<Result> {
    const { control } = this.membership;
    if (!control) return then();
    control.client.listeners.set(this.#id, this);
    const spec = {
      agent: control.agent,
      parent: this.#parent && this.#parent.#id,
      spec: this.directory.spec,
      recorder: this.recorder.memory,
      timeoutMs,
      predecessor: predecessor && predecessor.#id,
    };
    return control.client.callThen('monitor', [this.#id, spec], then);
  }

  agreeOnSurvivors<Result>(
    { timeoutMs, signal }: WaitOptions,
    prepared: boolean,
    then: (decision: Decision) => Promise<Result>,
  ): Promise<Result> {
    const { control, config } = this.membership;
    const client = control?.client;
    const alone = { ranks: [0], lastCommonCall: this.recorder.finished, lostPlanes: [] };
    const cancel = (): void => client?.post('cancel', this.#id);
    const agree = (): Promise<Result> =>
      client?.callThen(
        'shrink',
        [this.#id, timeoutMs ?? config.connectTimeoutMs, prepared],
        then,
      ) ?? then(alone);
    return cancellable('shrink()', signal, cancel, agree);
  }

  /** A rank that is still in doubt learns from this one that the growth stands. */
  noteGrown(): void {
    this.membership.control?.client.post('noteGrown', this.#id);
  }

  onEvent(event: GroupEvent): void {
    if (event.type === 'failed') this.#fail(event.failure);
    else if (event.type === 'stuckSend') this.sends.onStuck(event.rank, event.verdict);
    else if (event.type === 'sender') this.messenger.listenTo(event.rank);
    else this.#broker?.peerLeft(event.rank);
  }

  onExit(): void {
    const error = this.#unreported();
    if (!error) return;
    this.membership.log('error', error.message);
    process.exitCode ||= 1;
  }

  block(milliseconds: number): void {
    if (this.#trace) flushIfDue();
    this.resources.engine.wait(milliseconds);
    this.membership.control?.client.drain();
  }

  collect(): void {
    this.resources.engine.wait(0);
  }

  explain(symptom: Symptom): void {
    const { control } = this.membership;
    if (symptom.kind === 'closed') this.#broker?.sample();
    if (control) return control.client.post('explain', this.#id, symptom);
    if (symptom.kind !== 'overdue') return;
    const time = duration(symptom.waitedMs);
    const message =
      typeof symptom.subject === 'number'
        ? `Call ${symptom.subject} has not ended in ${time}, with no other rank to wait for: its code loops or waits for ever, or needs a longer \`timeoutMs\`.`
        : `Rank 0 has waited ${time} for a send to itself that it never made.`;
    this.#fail(blame(this.directory, 'HCCL_E_TIMEOUT', [0], message));
  }

  giveUp(error: HcclError): void {
    const { rank } = this.directory.spec;
    const message = `On ${this.directory.describe(rank)}: ${error.message}`;
    this.#failHere(blame(this.directory, error.code, [rank], message), { cause: error.cause });
  }

  abort(reason: unknown): void {
    const { directory } = this;
    const { rank } = directory.spec;
    const text =
      reason instanceof Error ? reason.message : typeof reason === 'string' ? reason : '';
    const message = `${capitalised(directory.describe(rank))} aborted the communicator${text ? `: ${printable(text)}` : '.'}`;
    if (!this.error) this.#seen = true;
    this.#failHere(blame(directory, 'HCCL_E_REMOTE', [rank], message), {
      cause: reason,
      code: 'HCCL_E_UNAVAIL',
    });
  }

  noteDelivered(error: HcclError): void {
    if (error === this.#failure?.error) this.#noteSeen(this.#failure.origin);
  }

  throwFailure(): never {
    this.membership.control?.client.drain();
    this.noteDelivered(this.error!);
    throw this.error!;
  }

  destroy(): Promise<void> {
    if (this.#destroying) return this.#destroying.catch(() => undefined);
    return (this.#destroying = this.#destroy());
  }

  async #destroy(): Promise<void> {
    const { control, router } = this.membership;
    const { name, id } = this.directory.spec;
    const knewOfFailure = this.#seen;
    this.recorder.waits.close();
    const flushing = this.sends.flush();
    if (flushing) await flushing;
    if (this.messenger.owed.length > 0) await this.messenger.flush();
    const message = `The communicator ${JSON.stringify(name)} is destroyed. Await its calls before destroy(), and make none after it.`;
    if (!this.error) this.#stop(new HcclError('HCCL_E_UNAVAIL', message, { fatal: true }));
    for (const child of this.#children) child.#adopt(this.#parent);
    this.#adopt(undefined);
    await control?.client.call('leave', this.#id).catch(() => undefined);
    control?.client.listeners.delete(this.#id);
    this.#broker?.close();
    this.recorder.release();
    router.retire(id, undefined);
    await this.membership.leave();
    const error = this.#unreported(knewOfFailure);
    if (error) throw error;
  }

  /** Whoever knows of a failure knows that sends may be lost. */
  #unreported(knewOfFailure = this.#seen): HcclError | undefined {
    if (this.#mismatch && !this.#seen) return this.#mismatch;
    const unsent = [...this.sends.lost, ...this.sends.owed, ...this.messenger.owed];
    const ranks = [...new Set(unsent)].sort((a, b) => a - b);
    if (ranks.length === 0 || knewOfFailure) return undefined;
    const { directory } = this;
    const cause = this.#failure?.error;
    const who = listOf(ranks.map((rank) => directory.describe(rank)));
    const why =
      cause?.message ??
      'Receive every message before destroy(), and await destroy() before process.exit().';
    const message = `A send to ${who} ended from a copy, but was never received. ${why}`;
    const worldRanks = ranks.map((rank) => directory.spec.worldRanks[rank]);
    return new HcclError(cause?.code ?? 'HCCL_E_REMOTE', message, {
      fatal: true,
      ranks,
      worldRanks,
      cause,
    });
  }

  /** Also on the way up to the ancestor in which it arose. */
  #noteSeen(origin: string | undefined): void {
    this.#seen = true;
    if (origin && origin !== this.directory.spec.id && this.#parent) this.#parent.#noteSeen(origin);
  }

  #adopt(parent: Runtime | undefined): void {
    if (this.#parent) this.#parent.#children.delete(this);
    if (parent) parent.#children.add(this);
    this.#parent = parent;
  }

  #failHere(failure: Failure, local: Partial<Pick<HcclError, 'cause' | 'code'>> = {}): void {
    if (this.error) return;
    this.membership.control?.client.post('fail', this.#id, failure);
    this.#fail({ ...failure, code: local.code ?? failure.code }, local.cause);
  }

  #fail(failure: Failure, cause?: unknown): void {
    if (this.#failure || (this.error && failure.code !== 'HCCL_E_PARA')) return;
    const { code, worldRanks } = failure;
    const { spec } = this.directory;
    const { name, worldRanks: members } = spec;
    const ranks = worldRanks.map((rank) => members.indexOf(rank)).filter((rank) => rank >= 0);
    const prefix = name === 'world' ? '' : `Communicator ${JSON.stringify(name)}: `;
    const message = prefix + failure.message + this.#recentCalls();
    const error = new HcclError(code, message, { fatal: true, ranks, worldRanks, cause });
    const answerable = !failure.origin && (failure.orphaned || ranks.includes(spec.rank));
    if (code === 'HCCL_E_PARA' && answerable) this.#mismatch = error;
    this.#failure = { error, origin: failure.origin };
    this.#trace?.noteFailure(message);
    if (!this.error) this.#stop(error);
    this.#broker?.close();
    for (const child of this.#children) child.#fail(inherited(failure, spec), cause);
    if (this.#failed.hasListeners && !this.destroyed) this.noteDelivered(error);
    this.#failed.fire(error, () => this.noteDelivered(error));
  }

  #stop(error: HcclError): void {
    this.error = error;
    Atomics.store(this.recorder.abortFlag, 0, 1);
    this.messenger.close(error);
    this.resources.close();
    this.launcher.close();
    this.#trace?.close();
    for (const call of this.pending.all) call.settle(error);
  }

  #recentCalls(): string {
    const { recorder } = this;
    const { first, hashes } = recorder.history(recorder.started, RECENT_CALLS);
    const lines = hashes.map((hash, i) => {
      const state = first + i > recorder.finished ? ', unfinished' : '';
      return `\n  #${first + i} ${describeCall(recorder.fieldsOf(hash))}${state}`;
    });
    return lines.length > 0 ? `\nThe last calls here:${lines.join('')}` : '';
  }

  #logCall(subject: string, { fields }: Signature): void {
    const given = Object.entries(fields).filter(([, value]) => value !== undefined);
    const text = describeCall({ operator: '', ...(Object.fromEntries(given) as Fields) });
    const { name, rank, worldRanks } = this.directory.spec;
    createLog('info', `hccl rank ${worldRanks[rank]}`)('info', `${name}, ${subject}: ${text}`);
  }
}
