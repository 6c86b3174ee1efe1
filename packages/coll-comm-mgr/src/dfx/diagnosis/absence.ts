import { setTimeout as sleep } from 'node:timers/promises';
import type { Failure } from '../../common/failure.js';
import type { Route } from '../../common/member.js';
import { capitalised, duration, listOf } from '../../common/phrases.js';
import type { Directory } from '../../common/world.js';
import { diagnoseCalls } from './mismatch.js';
import { blame, type Departure, type Observer } from '../report.js';
import type { Subject } from '../waits.js';

/** A rank may have ended because of another's failure. Its neighbours know, and need time to tell. */
const GOSSIP_MS = 2000;
const POLL_MS = 50;
const CARRY_ON = 'The other ranks can go on with comm.shrink().';

export const BOTH_ALIVE = 'though both are alive.';
export const AFTER_LEAVING = 'so that the last data of the one that has left did not arrive.';

export function death(directory: Directory, rank: number, exitCode?: number): Failure {
  const how = exitCode === undefined ? 'died' : `exited with code ${exitCode}`;
  const message = `${capitalised(directory.describe(rank))} ${how}. Its own output or its host's log says why. ${CARRY_ON}`;
  return blame(directory, 'HCCL_E_REMOTE', [rank], message);
}

function departure(directory: Directory, left: Departure, subject: Subject): Failure {
  const when =
    left.finished === 0 ? 'before any collective (after call 0)' : `after call ${left.finished}`;
  const needed =
    typeof subject === 'number'
      ? `make call ${subject}`
      : subject.lane === 'send'
        ? 'receive what is sent to it'
        : 'send what is expected from it';
  return blame(
    directory,
    'HCCL_E_REMOTE',
    [left.rank],
    `${capitalised(directory.describe(left.rank))} left ${when}, so it will never ${needed}. ` +
      'Every rank must make the same calls before it ends or destroys the communicator.',
  );
}

/** `lost` are some or all of `routes`. `detail` ends the first sentence. */
export function lostConnection(
  directory: Directory,
  peer: number,
  lost: readonly Route[],
  routes: readonly Route[],
  detail = BOTH_ALIVE,
): Failure {
  const partly = lost.length < routes.length;
  const paths = lost.map(({ plane, near, far }) => `plane ${plane} (${near} to ${far})`);
  const message =
    `The network between ${directory.describe(directory.spec.rank)} and ${directory.describe(peer)} failed on ` +
    `${listOf(paths)}, ${detail} comm.shrink() gives a communicator ` +
    (partly ? 'that avoids it.' : 'with new connections.');
  const lostPlanes = partly ? lost.map(({ plane }) => plane) : [];
  return { ...blame(directory, 'HCCL_E_NETWORK', [], message), lostPlanes };
}

function lostLinks(directory: Directory, peer: number, planes: readonly number[]): Failure {
  const routes = directory.routesTo(peer);
  const lost = routes.filter(({ plane }) => planes.includes(plane));
  return lostConnection(directory, peer, lost, routes);
}

export const hasMet = ({ dialler, spec }: Directory, rank: number): boolean =>
  dialler.hasMet(spec.worldRanks[rank]);

export function unreachable(
  directory: Directory,
  peer: number,
  tried = directory.dialler.tried(directory.spec.worldRanks[peer]),
): Failure {
  const message =
    `${capitalised(directory.describe(peer))} cannot be reached from ${directory.describe(directory.spec.rank)}, which tried ${tried}. ` +
    'If it still runs, open its ports (HCCL_HOST_SOCKET_PORT_RANGE) in the firewall, choose a network with ' +
    'HCCL_SOCKET_IFNAME, or behind NAT publish them and set HCCL_ADVERTISE_ADDR.';
  return blame(directory, 'HCCL_E_TCP_CONNECT', [peer], message);
}

function silent(directory: Directory, ranks: readonly number[], howLong: string): Failure {
  const who = capitalised(listOf(ranks.map((rank) => directory.describe(rank))));
  const message = `${who} did not answer${howLong}: stopped, or cut off from the network. ${CARRY_ON}`;
  return blame(directory, 'HCCL_E_REMOTE', ranks, message);
}

/** Control links went quiet. `stillQuiet` gives a rank's planes that have not spoken since. */
export async function diagnoseQuiet(
  observer: Observer,
  suspects: readonly number[],
  stillQuiet: (rank: number) => number[],
): Promise<Failure | undefined> {
  const { directory, heartbeatTimeoutMs } = observer;
  const howLong = ` for ${duration(heartbeatTimeoutMs)} (HCCL_HEARTBEAT_TIMEOUT)`;
  // Ranks on a silent rank's host may be cut off with it, even those that we have no link to.
  const hosts = new Set(suspects.map((rank) => directory.member(rank).hostId));
  const asked = [...directory.spec.worldRanks.keys()].filter((rank) =>
    hosts.has(directory.member(rank).hostId),
  );
  const answers = await observer.survey({}, asked);
  const staying = asked.filter((rank) => !observer.departures.has(rank));
  const stranger = suspects.find((rank) => staying.includes(rank) && !hasMet(directory, rank));
  if (stranger !== undefined) return unreachable(directory, stranger);
  const dead = suspects.find((rank) => staying.includes(rank) && answers.get(rank) === 'gone');
  if (dead !== undefined) return death(directory, dead);
  const mute = staying.filter((rank) => answers.get(rank) === 'silent');
  if (suspects.some((rank) => mute.includes(rank))) return silent(directory, mute, howLong);
  // They answer. Either they have just woken, and their links will speak now, or a path is lost.
  await sleep(directory.world.heartbeatMs);
  const peer = suspects.find((rank) => stillQuiet(rank).length > 0);
  return peer === undefined ? undefined : lostLinks(directory, peer, stillQuiet(peer));
}

/** A control link ended without a goodbye. */
export async function diagnoseLostLink(
  observer: Observer,
  peer: number,
  plane: number,
): Promise<Failure | undefined> {
  const answer = await observer.ask(peer);
  if (observer.departures.has(peer)) return undefined;
  if (!hasMet(observer.directory, peer)) return unreachable(observer.directory, peer);
  if (answer === 'gone') return death(observer.directory, peer);
  if (answer === 'silent') return silent(observer.directory, [peer], '');
  return lostLinks(observer.directory, peer, [plane]);
}

/** A call still needs a channel that has ended. `tried` says where, if it could not be dialled. */
export async function diagnoseClosed(
  observer: Observer,
  subject: Subject,
  peer: number,
  tried: () => string | undefined,
  routes: readonly Route[] = observer.directory.routesTo(peer),
): Promise<Failure> {
  const { directory, departures } = observer;
  let answer = departures.has(peer) ? undefined : await observer.ask(peer);
  // A dial gives up on a host that is cut off before the heartbeat does.
  const heartbeatMs = answer === 'silent' && tried() ? observer.heartbeatTimeoutMs / 2 : 0;
  const deadline = performance.now() + GOSSIP_MS + heartbeatMs;
  while (!departures.has(peer) && !observer.over && performance.now() < deadline) {
    await sleep(POLL_MS);
    if (typeof answer === 'object') answer = await observer.ask(peer);
  }
  const left = departures.get(peer);
  if (left && typeof subject === 'number' && subject <= left.finished) {
    const mismatch = await diagnoseCalls(observer, peer, left.started);
    return mismatch ?? lostConnection(directory, peer, routes, routes, AFTER_LEAVING);
  }
  if (left) return diagnoseDeparture(observer, left, subject);
  if (tried()) return unreachable(directory, peer, tried());
  if (answer === 'gone') return death(directory, peer);
  if (answer === 'silent') return silent(directory, [peer], '');
  return lostConnection(directory, peer, routes, routes);
}

/** A rank that seems to have left too early may have made a different call instead. */
export async function diagnoseDeparture(
  observer: Observer,
  left: Departure,
  subject: Subject,
): Promise<Failure> {
  const mismatch = await diagnoseCalls(observer, left.rank, left.started);
  return mismatch ?? departure(observer.directory, left, subject);
}
