const MOST_LISTED = 8;

export function listOf(items: readonly (string | number)[]): string {
  const hidden = items.length - MOST_LISTED;
  const shown = hidden > 1 ? [...items.slice(0, MOST_LISTED), `${hidden} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** "rank 1", "ranks 1, 2 and 5" */
export function ranksPhrase(ranks: readonly number[]): string {
  return `${ranks.length === 1 ? 'rank' : 'ranks'} ${listOf(ranks)}`;
}

export function duration(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(milliseconds < 10_000 ? 3 : 0))} s`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
