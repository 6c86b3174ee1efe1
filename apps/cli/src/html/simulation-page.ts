import type { VirtualRank } from '@hcomm/virtual';
import { writePage } from './page.js';

export interface SimulatedPoint {
  readonly bytes: number;
  readonly seconds: number;
  /** The selector picks this algorithm at this size. */
  readonly chosen?: boolean;
}

export interface SimulationPage {
  /** Such as `allReduce on 4 hosts of 8 ranks`. */
  readonly title: string;
  /** The inputs, such as `['Layer 1', '10 GB/s, 5 us']`. */
  readonly facts: readonly (readonly [name: string, value: string])[];
  /** One point each gives a ranking, and several give curves. */
  readonly algorithms: readonly {
    readonly name: string;
    readonly points: readonly SimulatedPoint[];
  }[];
  /** One call to step through. `ranks` is called only if `size` ranks can be shown. */
  readonly stepped?: {
    readonly title: string;
    readonly size: number;
    readonly ranks: () => readonly VirtualRank[];
  };
}

export function writeSimulationPage(path: string, page: SimulationPage): void {
  const { title, facts, algorithms } = page;
  writePage(path, { title, facts, algorithms });
}
