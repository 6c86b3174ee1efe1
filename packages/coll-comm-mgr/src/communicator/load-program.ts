import {
  type Block,
  type CommunicatorHandle,
  ELEMENT_BYTES,
  ENGINES,
  HcclError,
  INPUT,
  type LaunchOptions,
  OUTPUT,
  type Program,
  SCRATCH,
  signatureOf,
  type Task,
  type TypedArray,
} from '@hcomm/plugin-api';
import {
  checkKeys,
  checkOneOf,
  checkSignal,
  checkText,
  checkTimeout,
  refuse,
  typedArrayName,
} from '@hcomm/plugin-api/internal';

/** The options of `loadProgram`. */
export interface LoadProgramOptions {
  /** Names its launches in errors and traces. All ranks give the same. `'program'` by default. */
  readonly name?: string;
}

/** This rank's part in a collective, bound to a communicator's channels. */
export interface CollectiveProgram {
  /**
   * Runs it as the communicator's next collective. The arrays are the call's until it settles.
   * Without `output`, it runs in place.
   */
  launch(input: TypedArray, output?: TypedArray, options?: LaunchOptions): Promise<void>;
  /** Frees its resources. Launches that were already made still run. */
  release(): void;
}

const LAUNCH_OPTIONS = new Set(['timeoutMs', 'signal', 'engine']);

/** How many elements of the input and of the output a program reaches. */
function extentsOf({ steps }: Program): number[] {
  const extents = [0, 0];
  const note = (block: Block): void => {
    for (const { buffer, offset, count } of block) {
      if (buffer !== SCRATCH && count > 0)
        extents[buffer] = Math.max(extents[buffer], offset + count);
    }
  };
  for (const task of steps.flat()) {
    if (task.kind === 'send') note(task.source);
    if (task.kind !== 'fold') continue;
    for (const block of [task.target, ...task.operands]) if (typeof block !== 'number') note(block);
  }
  return extents;
}

function names(task: Task, rank: number): boolean {
  return task.kind === 'fold' ? task.operands.includes(rank) : 'peer' in task && task.peer === rank;
}

/**
 * Loads this rank's program of a collective. Its tasks are sends and folds, and its peers are other
 * ranks of `comm`. Every rank loads its own, and they launch them in the same order.
 */
export function loadProgram(
  comm: CommunicatorHandle,
  program: Program,
  options: LoadProgramOptions = {},
): CollectiveProgram {
  checkKeys('loadProgram', options, new Set(['name']));
  checkText('loadProgram', 'name', options.name);
  if (typeof comm?.launcher?.load !== 'function' || !Array.isArray(program?.steps)) {
    refuse("loadProgram needs what createCommunicator() gave, and a ScheduleBuilder's build().");
  }
  const { launcher } = comm;
  const { name = 'program' } = options;
  const { dtype, op } = program;
  if (program.steps.flat().some((task: Task) => names(task, comm.rank))) {
    refuse(`${name}: rank ${comm.rank} names itself as a peer. Use localCopy() instead.`);
  }
  const executable = launcher.load(program);
  const extents = extentsOf(program);
  const signature = signatureOf({ operator: name, dtype, op });
  let released = false;

  const checkArray = (what: string, array: TypedArray, count: number): void => {
    if (!typedArrayName(array)) refuse(`${name}: ${what} must be a typed array.`);
    if (array.byteLength >= count * ELEMENT_BYTES[dtype]) return;
    refuse(`${name}: ${what} has ${array.byteLength} bytes; the program needs ${count} ${dtype}.`);
  };

  return {
    async launch(input, output = input, launchOptions = {}) {
      launcher.checkAlive();
      try {
        if (released) refuse(`${name} was released. Load it again.`);
        checkKeys(name, launchOptions, LAUNCH_OPTIONS);
        checkTimeout(name, 'timeoutMs', launchOptions.timeoutMs);
        checkSignal(name, launchOptions.signal);
        checkOneOf(name, 'engine', launchOptions.engine, ENGINES);
        if (launchOptions.engine === 'CPU_TS' && comm.engine !== 'CPU_TS') {
          const message = `${name}: CPU_TS is fixed when a communicator is made. Pass the engine to createCommunicator().`;
          throw new HcclError('HCCL_E_NOT_SUPPORT', message);
        }
        checkArray('input', input, extents[INPUT]);
        checkArray('output', output, extents[OUTPUT]);
      } catch (error) {
        // The call still takes its number, so that the next cannot pair with the peers' earlier one.
        launcher.refuse((error as Error).message);
        throw error;
      }
      const copy = { ...launchOptions };
      await launcher.collective(signature, executable, input, output, copy, false)?.promise();
    },
    release() {
      released = true;
      executable.release();
    },
  };
}
