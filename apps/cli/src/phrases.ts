export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Such as `ranks 0-3 8 10-11`, in the order given, with at most `limit` ranges. */
export function rankRanges(ranks: readonly number[], limit: number): string {
  const runs: [number, number][] = [];
  for (const rank of ranks) {
    const run = runs.at(-1);
    if (run && run[1] + 1 === rank) run[1] = rank;
    else runs.push([rank, rank]);
  }
  const shown = runs.slice(0, limit).map(([from, to]) => (from === to ? from : `${from}-${to}`));
  const rest = runs.length > limit ? ` ... (${ranks.length} in all)` : '';
  return `${ranks.length === 1 ? 'rank' : 'ranks'} ${shown.join(' ')}${rest}`;
}
