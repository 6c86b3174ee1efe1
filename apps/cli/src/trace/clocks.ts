/** A message between two clocks. It cannot have arrived before it left. */
export interface Crossing {
  readonly from: string;
  readonly sentAt: number;
  readonly to: string;
  readonly receivedAt: number;
  /** Its receiver was waiting for it, so it was not long under way. */
  readonly waited: boolean;
}

export interface Alignment {
  /** A reading of this clock, as the first clock would have given it. */
  readonly convert: (micros: number) => number;
  /** The error is about this at most. `undefined` if messages did not go both ways. */
  readonly withinMicros: number | undefined;
}

/** At the clock's reading `at`, the first clock was at least (or at most) `ahead` ahead of it. */
interface Bound {
  readonly at: number;
  readonly ahead: number;
  readonly waited: boolean;
}

interface Bounds {
  readonly least: Bound[];
  readonly most: Bound[];
}

/** The most that NTP corrects. */
const MOST_DRIFT = 500e-6;
const SEARCH_ROUNDS = 40;

/**
 * Puts clocks on the first one's scale, one after another, each by its messages with those before.
 * `origins` has the time of day at which each read 0, which decides only where messages do not.
 */
export function alignClocks(
  origins: ReadonlyMap<string, number>,
  crossings: readonly Crossing[],
): Map<string, Alignment> {
  const aligned = new Map<string, Alignment>();
  const left = new Map(
    [...origins.keys()].map((id): [string, Bounds] => [id, { least: [], most: [] }]),
  );
  const crossingsOf = new Map([...origins.keys()].map((id): [string, Crossing[]] => [id, []]));
  for (const each of crossings)
    for (const id of [each.from, each.to]) crossingsOf.get(id)!.push(each);
  const [firstOrigin] = origins.values();
  const sides = ({ least, most }: Bounds): number =>
    Math.sign(least.length) + Math.sign(most.length);

  while (left.size > 0) {
    const [id, bounds] = [...left].reduce((best, each) =>
      sides(each[1]) > sides(best[1]) ? each : best,
    );
    left.delete(id);
    const alignment =
      sides(bounds) === 2 ? between(bounds) : fromOneSide(bounds, origins.get(id)! - firstOrigin);
    const { convert } = alignment;
    aligned.set(id, aligned.size === 0 ? { convert, withinMicros: 0 } : alignment);
    for (const { from, sentAt, to, receivedAt, waited } of crossingsOf.get(id)!) {
      left.get(to)?.least.push({ at: receivedAt, ahead: convert(sentAt) - receivedAt, waited });
      left.get(from)?.most.push({ at: sentAt, ahead: convert(receivedAt) - sentAt, waited });
    }
  }
  return aligned;
}

/** The middle of the widest straight corridor between the bounds. */
function between(bounds: Bounds): Alignment {
  const pivot = bounds.least[0].at;
  const width = (drift: number): number => {
    const [low, high] = corridor(bounds, drift, pivot);
    return high - low;
  };
  // The width is concave in the drift.
  let [slow, fast] = [-MOST_DRIFT, MOST_DRIFT];
  for (let round = 0; round < SEARCH_ROUNDS; round++) {
    const third = (fast - slow) / 3;
    if (width(slow + third) < width(fast - third)) slow += third;
    else fast -= third;
  }
  const drift = width(0) >= width(slow) / 2 ? 0 : slow;
  const [low, high] = corridor(bounds, drift, pivot);
  const ahead = (low + high) / 2;
  return {
    convert: (micros) => micros + ahead + drift * (micros - pivot),
    withinMicros: Math.abs(high - low) / 2,
  };
}

function fromOneSide(bounds: Bounds, byTimeOfDay: number): Alignment {
  const [low, high] = corridor(bounds, 0, 0);
  const tight = [...bounds.least, ...bounds.most].some(({ waited }) => waited);
  const nearest = Number.isFinite(low) ? low : high;
  const ahead = tight ? nearest : Math.min(high, Math.max(low, byTimeOfDay));
  return { convert: (micros) => micros + ahead, withinMicros: undefined };
}

function corridor({ least, most }: Bounds, drift: number, pivot: number): [number, number] {
  let [low, high] = [-Infinity, Infinity];
  for (const { at, ahead } of least) low = Math.max(low, ahead - drift * (at - pivot));
  for (const { at, ahead } of most) high = Math.min(high, ahead - drift * (at - pivot));
  return [low, high];
}
