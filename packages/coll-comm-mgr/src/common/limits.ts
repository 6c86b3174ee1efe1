/** The largest job that any option, variable or imagined cluster may name. */
export const MAX_RANKS = 2 ** 20;
