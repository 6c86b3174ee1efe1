// What a command hands to the script in `pages/`, which draws it. Every string is plain text.

export interface Page {
  readonly command: string;
  readonly title: string;
  readonly facts: readonly (readonly [name: string, value: string])[];
  readonly notes: readonly string[];
  readonly sections: readonly Section[];
}

export type Section = { readonly heading: string; readonly about?: string } & (
  Curves | Ranking | Table | Listing | Overview | Wirings | Walkthrough
);

export interface Curves {
  readonly kind: 'curves';
  readonly bandwidthName: string;
  /** What a ring around a point means. */
  readonly markName?: string;
  /** The series that are drawn at first, in this order. By default all. */
  readonly featured?: readonly string[];
  readonly points: readonly CurvePoint[];
}

export interface CurvePoint {
  readonly series: string;
  readonly bytes: number;
  readonly seconds: number;
  readonly bytesPerSecond: number;
  readonly detail?: string;
  readonly marked?: boolean;
}

export interface Ranking {
  readonly kind: 'ranking';
  readonly bars: readonly { name: string; seconds: number; notes: readonly string[] }[];
}

export interface Table {
  readonly kind: 'table';
  readonly columns: readonly string[];
  /** An `l` or an `r` for each column. */
  readonly alignment: string;
  readonly rows: readonly { cells: readonly string[]; bad?: boolean }[];
}

export interface Listing {
  readonly kind: 'listing';
  readonly text: string;
  readonly bad?: boolean;
}

/** A row for each layer, outermost first, over one axis of ranks. */
export interface Overview {
  readonly kind: 'overview';
  readonly size: number;
  readonly rows: readonly {
    readonly name: string;
    readonly blocks: readonly { from: number; to: number; label: string; title: string }[];
  }[];
}

export interface Wirings {
  readonly kind: 'wirings';
  readonly wirings: readonly Wiring[];
}

/** One instance, which stands for all of its layer that are wired alike. */
export interface Wiring {
  readonly title: string;
  readonly facts: string;
  readonly alike: string;
  /** Ranks, or groups of them. Cables and fabrics name them by index. */
  readonly nodes: readonly { label: string; title: string; group?: string }[];
  readonly cables: readonly { a: number; b: number }[];
  readonly fabrics: readonly { plane: string; title: string; nodes: readonly number[] }[];
}

export interface Walkthrough {
  readonly kind: 'walkthrough';
  /** Ranks, or groups of them if `grouped`. */
  readonly nodes: readonly string[];
  readonly grouped: boolean;
  /** If there are several: each host's number and nodes. */
  readonly hosts?: readonly { name: string; nodes: readonly number[] }[];
  readonly grid?: Grid;
  readonly frames: readonly Frame[];
  readonly opensAt: number;
}

/** The ranks' arrays, cut wherever a task cuts them. */
export interface Grid {
  readonly columns: readonly { buffer: string; name: string }[];
  /** The distinct lists of ranks that cells are made of. */
  readonly contents: readonly (readonly number[])[];
}

export interface Frame {
  readonly name: string;
  readonly about: string;
  readonly bytes: number;
  readonly arrows: readonly Arrow[];
  /** What changes in the grid. */
  readonly cells: readonly (readonly [rank: number, column: number, content: number])[];
  readonly tasks: readonly { place: string; lines: readonly string[]; bad?: boolean }[];
  readonly fault?: { nodes: readonly number[]; cells: readonly (readonly [number, number])[] };
}

export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly bytes: number;
  readonly kind: 'copy' | 'reduce' | 'signal' | 'stuck';
}
