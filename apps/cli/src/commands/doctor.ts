import { Command } from 'commander';

export function doctorCommand(): Command {
  return new Command('doctor')
    .description('check this host and its HCCL_* variables, and run a small job')
    .option('--json', 'print the report as JSON')
    .action(async ({ json = false }: { json?: boolean }) => {
      const { runDoctor } = await import('../doctor/run-doctor.js');
      await runDoctor(json);
    });
}
