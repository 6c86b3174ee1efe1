import { hashText } from '@hcomm/plugin-api/internal';

const RANKS_AT_EACH_END = 4;
/** Per rank. It is prime, so that most ways of cutting it show. */
export const SAMPLE_COUNT = 67;

/**
 * A hash of the steps that a definition records for a sample call, by which ranks tell whether they
 * have the same one. Its source would differ between an ESM and a CommonJS build.
 */
export function fingerprint(size: number, listingOf: (rank: number) => string): string {
  let hash = 0;
  for (let rank = 0; rank < size; rank++) {
    if (rank >= RANKS_AT_EACH_END && rank < size - RANKS_AT_EACH_END) continue;
    try {
      hash = hashText(listingOf(rank), hash);
    } catch {
      // A definition need not take the sample.
      hash = hashText('refused', hash);
    }
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
