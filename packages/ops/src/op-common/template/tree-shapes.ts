/**
 * Where member `self` of `n` stands in a tree rooted at member 0. Every subtree is a run of
 * members: a child's reaches from the child up to, but not including, `end`.
 */
export type TreeShape = (
  self: number,
  n: number,
) => { parent?: number; children: { child: number; end: number }[] };

/** The root exchanges with each member: one step, and the root moves all the data. */
export const star: TreeShape = (self, n) => {
  if (self > 0) return { parent: 0, children: [] };
  const children = [];
  for (let child = 1; child < n; child++) children.push({ child, end: child + 1 });
  return { children };
};

/** A ring opened at the root: n - 1 steps deep, and no member has more than one child. */
export const chain: TreeShape = (self, n) => ({
  parent: self > 0 ? self - 1 : undefined,
  children: self + 1 < n ? [{ child: self + 1, end: n }] : [],
});

/** At most log2 n steps deep. The largest subtree comes first, as it has the longest way to go. */
export const binomial: TreeShape = (self, n) => {
  const reach = self > 0 ? self & -self : n;
  const children = [];
  for (let width = 1; width < reach && self + width < n; width *= 2) {
    children.unshift({ child: self + width, end: Math.min(self + 2 * width, n) });
  }
  return { parent: self > 0 ? self - reach : undefined, children };
};
