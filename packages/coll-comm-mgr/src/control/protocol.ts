// What a rank's own thread and its control thread say to each other.
import type { MessagePort } from 'node:worker_threads';
import type { SocketConfig } from '@hcomm/base-comm/internal';
import type { BootstrapAddress, BootstrapServerOptions } from '../bootstrap/server.js';
import type { Identity } from '../bootstrap/this-host.js';
import type { Failure } from '../common/failure.js';
import type { Route } from '../common/member.js';
import type { GroupSpec, World } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import type { RecorderMemory } from '../dfx/flight-recorder.js';
import type { Symptom } from '../dfx/report.js';
import type { Decision } from '../dfx/recovery/votes.js';
import type { SendVerdict } from '../dfx/diagnosis/wait-graph.js';
import type { Invitation } from '../growth/protocol.js';
import type { OwnAddresses } from '../network/own-addresses.js';
import type { Lane } from '../resource-mgr/channel-broker.js';

export interface ControlThreadData {
  readonly port: MessagePort;
  readonly home: string | undefined;
  readonly clock: BigInt64Array;
}

export interface JoinSpec {
  readonly rank: number;
  readonly size: number;
  readonly bootstrap: BootstrapAddress;
  readonly servesBootstrap: boolean;
  readonly timeoutMs: number;
  readonly tableFingerprint: string | undefined;
  readonly config: Config;
  readonly identity: Identity;
  readonly own: OwnAddresses;
  /** Of a rank that accepts channels on its own thread. */
  readonly dataPorts: readonly number[] | undefined;
}

export interface MonitorSpec {
  readonly agent: number;
  readonly parent: number | undefined;
  readonly spec: GroupSpec;
  readonly recorder: RecorderMemory;
  readonly timeoutMs: number;
  /** The group that it was shrunk from. Then every rank is waited for, not just the neighbours. */
  readonly predecessor: number | undefined;
}

/** `agent` and `group` are numbers that the rank's own thread chooses. */
export interface Commands {
  serveBootstrap(place: BootstrapServerOptions, server?: number): Promise<number>;
  join(agent: number, spec: JoinSpec): Promise<World>;
  /** Ends a `join`, a `shrink`, a bootstrap server or an application early. */
  cancel(id: number): void;
  /** Ends when the communicator is connected, or has failed. */
  monitor(group: number, spec: MonitorSpec): Promise<void>;
  openChannel(group: number, lane: Lane, peer: number, links: readonly Route[]): void;
  explain(group: number, symptom: Symptom): void;
  fail(group: number, failure: Failure): void;
  shrink(group: number, timeoutMs: number, prepared: boolean): Promise<Decision>;
  noteGrown(group: number): void;
  listNewcomers(
    waitlist: number,
    point: BootstrapAddress,
    config: Config,
    hosts: readonly string[],
  ): Promise<string[]>;
  invite(waitlist: number, newcomer: string, invitation: Invitation): Promise<void>;
  settleInvitations(waitlist: number, committed: boolean): void;
  closeWaitlist(waitlist: number): Promise<void>;
  apply(
    application: number,
    point: BootstrapAddress,
    sockets: SocketConfig,
    leftMs: number,
    timeoutMs: number,
  ): Promise<Invitation>;
  awaitCommit(application: number): Promise<boolean>;
  leave(group: number): Promise<void>;
  /** The thread is ending, and waits until `done[0]` is set. */
  exit(exitCode: number, done: Int32Array): Promise<void>;
}

export interface Command {
  readonly method: keyof Commands;
  readonly args: readonly unknown[];
  /** Missing if no reply is wanted. */
  readonly request?: number;
}

export type GroupEvent =
  | { readonly type: 'failed'; readonly failure: Failure }
  | { readonly type: 'departed' | 'sender'; readonly rank: number }
  | { readonly type: 'stuckSend'; readonly rank: number; readonly verdict: SendVerdict };

export type Notice =
  | { readonly request: number; readonly value?: unknown; readonly failure?: Failure }
  | { readonly group: number; readonly event: GroupEvent };
