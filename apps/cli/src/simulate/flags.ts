import type { WireType } from '@hccl/ops';
import type { ParameterValues } from '@hccl/ops/custom';
import type { LinkSpeed, Slowdown } from '@hcomm/virtual';
import type { ClusterFlags } from '../cluster/flags.js';

export interface SimulateFlags extends ClusterFlags {
  readonly bytes?: readonly number[];
  readonly link?: Readonly<Record<number, LinkSpeed>>;
  readonly oversubscribe?: Readonly<Record<number, number>>;
  readonly torus?: readonly number[];
  readonly slow?: readonly Slowdown[];
  readonly skew?: string;
  readonly reduceRate?: number;
  readonly latencyPerWindow?: boolean;
  readonly algo?: string;
  readonly dtype: string;
  readonly wire?: WireType;
  readonly root?: number;
  readonly operator?: string;
  readonly set?: ParameterValues;
  readonly saveTuning?: string;
  readonly trace?: string;
  readonly html?: string;
  readonly json?: boolean;
}
