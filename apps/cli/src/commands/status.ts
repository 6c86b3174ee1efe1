import { Command } from 'commander';
import { wholeNumber } from '../option-values.js';
import type { StatusFlags } from '../status/show-status.js';

export function statusCommand(): Command {
  return new Command('status')
    .description(
      'show your running jobs on this host: who is in which call, and who waits for whom',
    )
    .option('--pid <pid>', 'only the communicators of this process', wholeNumber(1))
    .option('--json', 'print the report as JSON')
    .action(async (flags: StatusFlags) => {
      const { showStatus } = await import('../status/show-status.js');
      await showStatus(flags);
    });
}
