import { join } from 'node:path';
import { compileC } from './compile.js';
import { installPeer } from './conda.js';
import { type Command, run } from './process.js';

export interface Mpi {
  readonly version: string;
  /** `mpirun` or `mpiexec`, told to start any number of ranks on this machine. */
  readonly launcher: Command;
  /** Compiles a C program against this library, and gives its path. */
  compile(source: string): Promise<string>;
}

const LAUNCHERS = {
  openmpi: ['mpirun', '--allow-run-as-root', '--oversubscribe'],
  mpich: ['mpiexec', '-launcher', 'fork', '-hosts', '127.0.0.1', '-localhost', '127.0.0.1'],
};

export async function installMpi(library: keyof typeof LAUNCHERS): Promise<Mpi> {
  const prefix = await installPeer(library);
  const [name, ...options] = LAUNCHERS[library];
  const program = join(prefix, 'bin', name);
  const lib = join(prefix, 'lib');
  const flags = [`-I${join(prefix, 'include')}`, `-L${lib}`, `-Wl,-rpath,${lib}`, '-lmpi'];
  return {
    version: /\d+\.\d+\.\d+/.exec(await run([program, '--version']))?.[0] ?? 'unknown',
    launcher: [program, ...options],
    compile: (source) => compileC(source, flags),
  };
}
