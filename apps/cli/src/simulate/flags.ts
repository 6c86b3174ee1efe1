import type { ParameterValues } from '@hccl/ops/custom';
import type { LinkSpeed } from '@hcomm/virtual';

export interface SimulateFlags {
  readonly bytes?: readonly number[];
  readonly rankTable?: string;
  readonly topo?: string;
  readonly hosts?: number;
  readonly ranksPerHost?: number;
  readonly hostsPerPod?: number;
  readonly planes?: number;
  readonly link?: Readonly<Record<number, LinkSpeed>>;
  readonly oversubscribe?: Readonly<Record<number, number>>;
  readonly reduceRate?: number;
  readonly latencyPerWindow?: boolean;
  readonly algo?: string;
  readonly datatype: string;
  readonly root?: number;
  readonly operator?: string;
  readonly set?: ParameterValues;
  readonly saveTuning?: string;
  readonly trace?: string;
  readonly html?: string;
  readonly json?: boolean;
}
