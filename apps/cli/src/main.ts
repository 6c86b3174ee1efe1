import { createRequire } from 'node:module';
import { Command } from 'commander';
import { benchCommand } from './commands/bench.js';
import { doctorCommand } from './commands/doctor.js';
import { runCommand } from './commands/run.js';
import { simulateCommand } from './commands/simulate.js';
import { statusCommand } from './commands/status.js';
import { topoCommand } from './commands/topo.js';
import { tuneCommand } from './commands/tune.js';
import { traceCommand } from './commands/trace.js';
import { verifyCommand } from './commands/verify.js';
import { printableLines } from './terminal.js';

const EXIT_BROKEN_PIPE = 141;

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const program = new Command('hccl')
  .description('Collective communication for Node.js')
  .version(version)
  .enablePositionalOptions()
  .configureOutput({
    outputError: (text, write) => write(printableLines(text.replace(/^error:/, 'hccl:'))),
  });

// A command's file only declares it. Its action imports what it needs, so start-up stays short.
program.addCommand(runCommand());
program.addCommand(benchCommand());
program.addCommand(topoCommand());
program.addCommand(verifyCommand());
program.addCommand(simulateCommand());
program.addCommand(tuneCommand());
program.addCommand(traceCommand());
program.addCommand(statusCommand());
program.addCommand(doctorCommand());

for (const command of program.commands) command.copyInheritedSettings(program);

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit(EXIT_BROKEN_PIPE);
    if (stream === process.stdout) console.error(`hccl: cannot write the output: ${error.message}`);
    process.exit(1);
  });
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(`hccl: ${printableLines(error instanceof Error ? error.message : String(error))}`);
  process.exitCode = 1;
}
