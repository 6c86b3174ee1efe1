// How ranks that want to join find a running job. Each side listens and dials, since the host at
// which the job first met may have no member left, and a newcomer may be behind NAT.
import type { Credentials, PortRange } from '@hcomm/base-comm/internal';
import type { BootstrapAddress, Root } from '../bootstrap/server.js';

type Side = 'members' | 'newcomers';

const PORTS = 8;
/** How often a newcomer looks for members. */
export const RETRY_MS = 150;

/** A newcomer's first frame. Its id is the same on all its connections. */
export interface Application {
  readonly type: 'application';
  readonly id: string;
  readonly origin: string | undefined;
}

/** A place in the grown communicator. Its ranks meet as a new job would, with the same secret. */
export interface Invitation {
  readonly type: 'invitation';
  readonly root: Root;
  readonly rank: number;
  readonly size: number;
  readonly oldSize: number;
  readonly name: string;
  readonly lostPlanes: readonly number[];
  readonly timeoutMs: number;
}

/** A member's frames. An invitation is void if its connection ends before `commit`. */
export type Reply =
  | Invitation
  | { readonly type: 'call' | 'commit' }
  | { readonly type: 'otherOrigin'; readonly origin: string };

/** Newcomers leave the first port free, for a job that has yet to meet there. */
export function portsOf({ ports: [first] }: BootstrapAddress, side: Side): number[] {
  const all = Array.from({ length: PORTS }, (_, i) => first + i).filter((port) => port <= 65535);
  return side === 'members' ? all : all.slice(1);
}

export const rangesOf = (point: BootstrapAddress, side: Side): PortRange[] =>
  portsOf(point, side).map((port) => [port, port]);

/** A newcomer needs no `hccl run` to join its job, so the id that this makes up does not count. */
export function credentialsFor({ credentials }: BootstrapAddress, side: Side): Credentials {
  return { ...credentials, job: `${credentials.job.replace(/^hccl-run:\d+/, '')} ${side}` };
}
