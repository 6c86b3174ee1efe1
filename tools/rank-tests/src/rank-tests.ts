// Frameworks take a second to load, so one job runs many tests.
import { barrier, type Communicator, init, launch, type LaunchOptions } from '@hccl/ops';

/** It gets a communicator of its own, which it may break. */
type RankTest = (comm: Communicator) => unknown;

const MARK = 'rank test: ';

/** The program of a rank. It runs the tests that its arguments name, or all. */
export async function serveTests(tests: Readonly<Record<string, RankTest>>): Promise<void> {
  const world = await init();
  const names = process.argv.slice(2);
  for (const name of names.length > 0 ? names : Object.keys(tests)) {
    const comm = await world.dup();
    await barrier(world);
    let failure: string | null = null;
    try {
      await tests[name](comm);
    } catch (error) {
      failure = String((error as Error).stack);
      comm.abort(error);
    }
    console.log(MARK + JSON.stringify([name, failure]));
    await barrier(world);
    await comm.destroy().catch(() => undefined);
  }
  await world.destroy();
}

/** Runs a program that serves tests. It rejects, with all failures, unless all pass on all ranks. */
export async function runOnRanks(file: URL, options: LaunchOptions): Promise<void> {
  const failures: string[] = [];
  const printed: string[] = [];
  let passed = 0;
  await launch(file, {
    ...options,
    output({ rank, text }) {
      if (!text.startsWith(MARK)) return void printed.push(`[${rank}] ${text}`);
      const [name, failure] = JSON.parse(text.slice(MARK.length)) as [string, string | null];
      if (failure === null) passed++;
      else failures.push(`${name}, on rank ${rank}: ${failure}`);
    },
  }).catch((error: Error) => failures.push(error.message));
  if (passed === 0) failures.push('No test passed.');
  if (failures.length > 0) throw new Error([...failures, ...printed].join('\n'));
}
