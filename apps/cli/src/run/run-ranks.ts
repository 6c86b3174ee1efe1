import { launch, type LaunchEntry, type LaunchError, type LaunchOptions } from '@hccl/ops';
import { printableLines } from '../terminal.js';

// Schedulers announce the end of a job's time with the last two.
const SIGNALS: NodeJS.Signals[] =
  process.platform === 'win32'
    ? ['SIGINT', 'SIGTERM', 'SIGHUP']
    : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGTSTP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'];

// eslint-disable-next-line no-control-regex -- a rank's colours
const COLOURS = /\x1b\[[\d;]*m/g;

/** Launches a job, and makes its outcome this command's. */
export async function runRanks(entry: LaunchEntry, options: LaunchOptions): Promise<void> {
  // With a listener here, a signal leaves this process alive to report how the ranks ended.
  const stayAlive = (): void => {};
  for (const signal of SIGNALS) process.on(signal, stayAlive);
  try {
    await launch(entry, { ...options, forwardSignals: SIGNALS });
  } catch (error) {
    if (!isLaunchError(error)) throw error;
    const repeats = typeof options.output !== 'function' && isBuried(error);
    const report = repeats ? error.message : error.message.split('\n', 1)[0];
    console.error(`hccl: ${printableLines(report.replace(COLOURS, ''))}`);
    process.exitCode = error.exitCode;
  } finally {
    for (const signal of SIGNALS) process.off(signal, stayAlive);
  }
}

function isLaunchError(error: unknown): error is LaunchError {
  return error instanceof Error && 'exits' in error;
}

/** Other ranks have printed errors after the first failure's, so that one is worth repeating. */
function isBuried({ exits }: LaunchError): boolean {
  return exits.filter(({ exitCode, signal }) => exitCode !== 0 && !signal).length > 1;
}
