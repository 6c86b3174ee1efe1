/** Those of the first `count` planes that are not lost. If all are, each gets another try. */
export function workingPlanes(count: number, lostPlanes: readonly number[]): number[] {
  const all = Array.from({ length: count }, (_, plane) => plane);
  const working = all.filter((plane) => !lostPlanes.includes(plane));
  return working.length > 0 ? working : all;
}
