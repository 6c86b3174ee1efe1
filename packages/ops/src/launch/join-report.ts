// A replacement tells its launcher whether the job has admitted it, so that the launcher can end one
// that waits for a job which is over. Standard error reaches the launcher from every kind of rank.
// A report is one byte, which no pipe can split.
export const JOIN_REPORTS = { waiting: '\x1c', admitted: '\x1d', refused: '\x1e' } as const;

export type JoinState = keyof typeof JOIN_REPORTS;

export async function reportingJoin<T>(join: () => Promise<T>): Promise<T> {
  const report = (state: JoinState): unknown =>
    process.env.HCCL_RESTART && process.stderr.write(JOIN_REPORTS[state]);
  report('waiting');
  const joining = join();
  await joining.then(
    () => report('admitted'),
    () => report('refused'),
  );
  return joining;
}
