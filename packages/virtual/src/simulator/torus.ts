/** A cable of a torus, in one direction: it leaves the node `from` and reaches `to`. */
export interface Hop {
  readonly from: number;
  readonly to: number;
  /** Tells it from the other cables that leave its node. */
  readonly direction: number;
}

/** Nodes count through the first dimension first. Each dimension is crossed in turn, the shorter way. */
export function hopsOn(torus: readonly number[], from: number, to: number): Hop[] {
  const hops: Hop[] = [];
  let [node, stride] = [from, 1];
  torus.forEach((length, dimension) => {
    const indexOf = (each: number): number => Math.floor(each / stride) % length;
    const ahead = (indexOf(to) - indexOf(node) + length) % length;
    // Halfway round, neighbours go opposite ways, so that both directions carry as much.
    const forwards = 2 * ahead === length ? indexOf(node) % 2 === 0 : 2 * ahead < length;
    while (indexOf(node) !== indexOf(to)) {
      const index = (indexOf(node) + (forwards ? 1 : length - 1)) % length;
      const next = node + (index - indexOf(node)) * stride;
      hops.push({ from: node, to: next, direction: 2 * dimension + Number(forwards) });
      node = next;
    }
    stride *= length;
  });
  return hops;
}
