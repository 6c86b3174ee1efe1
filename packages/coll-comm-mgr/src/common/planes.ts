/** Those that are not on a lost plane. If all are, each gets another try. */
export function withoutLost<T>(
  all: readonly T[],
  planeOf: (item: T) => number,
  lostPlanes: readonly number[],
): T[] {
  const working = all.filter((item) => !lostPlanes.includes(planeOf(item)));
  return working.length > 0 ? working : [...all];
}
