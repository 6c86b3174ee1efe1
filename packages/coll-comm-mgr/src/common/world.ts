import { type Credentials, familyOf, type DialTarget } from '@hcomm/base-comm/internal';
import type { TuningTable } from '@hcomm/plugin-api';
import { workingPlanes } from './planes.js';

/** What a rank says about itself when it joins. */
export interface Member {
  /** Equal for ranks that share a kernel, and so its cores. */
  readonly kernel: string;
  /** Equal for ranks that may share memory. */
  readonly hostId: string;
  readonly hostName: string;
  readonly pid: number;
  /** Equal for ranks on one JavaScript thread. */
  readonly thread: string;
  /** The affinity mask, in hexadecimal. */
  readonly cpus: string;
  /** It offers a transport on which ranks of a host map each other's arrays. */
  readonly sharesMemory: boolean;
  /** One per plane, as are the ports. */
  readonly addresses: readonly string[];
  readonly controlPorts: readonly number[];
  readonly dataPorts: readonly number[];
}

/** The ranks that met in one `init`, and what they agreed on. */
export interface World {
  readonly id: string;
  readonly members: readonly Member[];
  readonly bufferBytes: number;
  readonly heartbeatMs: number;
  readonly tuning?: readonly TuningTable[];
  /** Says whose tuning file is used, if the ranks had different ones. */
  readonly tuningWarning?: string;
}

/** One rank's view of one communicator. */
export interface GroupSpec {
  /** The same on all its ranks. */
  readonly id: string;
  readonly name: string;
  readonly rank: number;
  readonly worldRanks: readonly number[];
  /** The ranks on this rank's host, itself included. */
  readonly localRanks: readonly number[];
  readonly lostPlanes: readonly number[];
}

/** Each rank's listener has its own identity, so that a reused port is not taken for the rank. */
export function credentialsOf({ job, secret }: Credentials, worldRank: number): Credentials {
  return { job: `${job} rank ${worldRank}`, secret };
}

/** How to reach and how to name the ranks of a communicator. */
export class Directory {
  constructor(
    readonly world: World,
    readonly spec: GroupSpec,
    private readonly credentials: Credentials,
  ) {}

  get size(): number {
    return this.spec.worldRanks.length;
  }

  member(rank: number): Member {
    return this.world.members[this.spec.worldRanks[rank]];
  }

  credentialsOf(rank: number): Credentials {
    return credentialsOf(this.credentials, this.spec.worldRanks[rank]);
  }

  /** The planes that lead to `rank`. One is enough within a host. */
  planesTo(rank: number): number[] {
    const shared = Math.min(...[rank, this.spec.rank].map((r) => this.member(r).addresses.length));
    const planes = workingPlanes(shared, this.spec.lostPlanes);
    return this.spec.localRanks.includes(rank) ? planes.slice(0, 1) : planes;
  }

  route(rank: number, plane: number, ports: 'controlPorts' | 'dataPorts'): DialTarget {
    const peer = this.member(rank);
    const host = peer.addresses[plane];
    const own = this.member(this.spec.rank).addresses[plane];
    const localAddress = familyOf(own) === familyOf(host) ? own : undefined;
    return { host, port: peer[ports][plane], localAddress };
  }

  /** One that names and reaches the ranks of the whole job, by their world ranks. */
  ofWorld(): Directory {
    const { spec, world } = this;
    const [rank, ...localRanks] = [spec.rank, ...spec.localRanks].map((r) => spec.worldRanks[r]);
    const worldRanks = [...world.members.keys()];
    return new Directory(world, { ...spec, rank, localRanks, worldRanks }, this.credentials);
  }

  /** As `describe`, for a rank that need not be in this communicator. */
  describeWorldRank(worldRank: number): string {
    const rank = this.spec.worldRanks.indexOf(worldRank);
    return rank < 0 ? `world ${this.ofWorld().describe(worldRank)}` : this.describe(rank);
  }

  /** "rank 2 (host a, pid 17)" */
  describe(rank: number): string {
    const { hostName, pid } = this.member(rank);
    const worldRank = this.spec.worldRanks[rank];
    const alias = worldRank === rank ? '' : `world rank ${worldRank}, `;
    return `rank ${rank} (${alias}host ${hostName}, pid ${pid})`;
  }
}
