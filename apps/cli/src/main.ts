import { Command } from 'commander';

const program = new Command('hccl')
  .description('Collective communication for Node.js')
  .enablePositionalOptions();

try {
  await program.parseAsync();
} catch (error) {
  console.error(`hccl: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
