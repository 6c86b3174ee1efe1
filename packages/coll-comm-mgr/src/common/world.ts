import type { Connection } from '@hcomm/base-comm/internal';
import type { TuningTable } from '@hcomm/plugin-api';
import type { Dialler, DialOptions } from '../network/dialler.js';
import type { Member, Route } from './member.js';
import { withoutLost } from './planes.js';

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

/** How to reach and how to name the ranks of a communicator. */
export class Directory {
  constructor(
    readonly world: World,
    readonly spec: GroupSpec,
    readonly dialler: Dialler,
  ) {}

  get size(): number {
    return this.spec.worldRanks.length;
  }

  member(rank: number): Member {
    return this.world.members[this.spec.worldRanks[rank]];
  }

  /** Those that control links take to `rank`. One is enough within a host. */
  routesTo(rank: number): Route[] {
    const { worldRanks, lostPlanes, localRanks } = this.spec;
    const all = this.dialler.routes(worldRanks[rank]);
    const routes = withoutLost(all, ({ plane }) => plane, lostPlanes);
    return localRanks.includes(rank) ? routes.slice(0, 1) : routes;
  }

  planesTo(rank: number): number[] {
    return this.routesTo(rank).map(({ plane }) => plane);
  }

  dial(rank: number, plane: number, options: DialOptions): Promise<Connection> {
    return this.dialler.dial(this.spec.worldRanks[rank], plane, options);
  }

  /** One that names and reaches the ranks of the whole job, by their world ranks. */
  ofWorld(): Directory {
    const { spec, world } = this;
    const [rank, ...localRanks] = [spec.rank, ...spec.localRanks].map((r) => spec.worldRanks[r]);
    const worldRanks = [...world.members.keys()];
    return new Directory(world, { ...spec, rank, localRanks, worldRanks }, this.dialler);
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
