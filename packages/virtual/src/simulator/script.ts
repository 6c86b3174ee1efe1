import {
  type Block,
  type DataType,
  ELEMENT_BYTES,
  mixesTypes,
  type Program,
  type Step,
  type Task,
} from '@hcomm/plugin-api';
import { byteLengthOf, repeatOf, SCALED_ELEMENTS } from '@hcomm/plugin-api/internal';

/** The bytes of a task's slices, with equal ones counted together. */
interface Sizes {
  readonly runs: readonly (readonly [bytes: number, times: number])[];
  readonly longest: number;
}

/** What time needs to know of a task. Thousands of whole programs would not fit in memory. */
export interface ScriptTask {
  readonly kind: Task['kind'];
  /** The rank at the other end. A fold may have several, and a local task has none. */
  readonly peers: readonly number[];
  readonly sizes: Sizes;
  /** The size of its messages' elements over that of the program's, in which `sizes` counts. */
  readonly scale: number;
  readonly lag: number;
  /** How often each element is combined with another, or converted. */
  readonly reductions: number;
  readonly notify: number;
  /** It is one of several sends to ranks that the step does not hear from. */
  readonly fansOut: boolean;
}

/** A program as the simulator keeps it: small, and fit to pass between threads. */
export interface Script {
  readonly tasks: readonly ScriptTask[];
  /** Where each step ends in `tasks`. */
  readonly stepEnds: readonly number[];
  readonly passes: number;
  readonly windowBytes: number;
}

/** The bytes of a task in one window, as `unroll` cuts them. */
export function bytesIn({ sizes, scale }: ScriptTask, windowBytes: number, window: number): number {
  const skipped = window === 0 ? 0 : window * windowBytes;
  let total = 0;
  for (const run of sizes.runs) {
    total += run[1] * Math.max(0, Math.min(run[0] - skipped, windowBytes));
  }
  return total * scale;
}

/** Shrinks programs to scripts. Ranks repeat each other's sizes and peers, so those are shared. */
export class ScriptWriter {
  readonly #sizes = new Map<number | string, Sizes>();
  readonly #onePeer = new Map<number, readonly number[]>();

  write(program: Program): Script {
    const width = ELEMENT_BYTES[program.dtype];
    const tasks: ScriptTask[] = [];
    const stepEnds = program.steps.map((step) => {
      const listeners = listenersOf(step);
      for (const task of step) {
        tasks.push({
          kind: task.kind,
          peers: this.#peersOf(task),
          sizes: this.#sizesOf(blockOf(task), width),
          scale: 'wire' in task ? bytesPerElement(task.wire, program.dtype) / width : 1,
          lag: 'lag' in task ? task.lag : 0,
          reductions: reductionsOf(task, program.dtype),
          notify: 'notify' in task ? task.notify : 0,
          fansOut: task.kind === 'send' && (listeners?.has(task.peer) ?? false),
        });
      }
      return tasks.length;
    });
    const { passes } = repeatOf(program);
    return { tasks, stepEnds, passes, windowBytes: program.window * width };
  }

  #peersOf(task: Task): readonly number[] {
    const named = task.kind === 'fold' ? task.operands : 'peer' in task ? [task.peer] : [];
    const peers = named.filter((operand) => typeof operand === 'number');
    if (peers.length !== 1) return peers;
    if (!this.#onePeer.has(peers[0])) this.#onePeer.set(peers[0], peers);
    return this.#onePeer.get(peers[0])!;
  }

  #sizesOf(block: Block, width: number): Sizes {
    const known = block.length === 1 && this.#sizes.get(block[0].count * width);
    if (known) return known;
    const times = new Map<number, number>();
    for (let start = 0, end = 0; start < block.length; start = end) {
      const { count } = block[start];
      while (end < block.length && block[end].count === count) end++;
      times.set(count * width, (times.get(count * width) ?? 0) + end - start);
    }
    const runs = [...times];
    const key = block.length === 1 ? runs[0][0] : runs.join(' ');
    const longest = runs.reduce((most, [bytes]) => Math.max(most, bytes), 0);
    if (!this.#sizes.has(key)) this.#sizes.set(key, { runs, longest });
    return this.#sizes.get(key)!;
  }
}

/** What `simulate` needs of a program. It survives `postMessage`. */
export interface CondensedProgram {
  /** Opaque: only the release that made it can read it. */
  readonly script: unknown;
}

/** Shrinks a program for `simulate`, so that another thread can plan it and send it over cheaply. */
export function condenseProgram(program: Program): CondensedProgram {
  return { script: new ScriptWriter().write(program) };
}

const bytesPerElement = (wire: DataType | undefined, dtype: DataType): number =>
  byteLengthOf(SCALED_ELEMENTS, wire, dtype) / SCALED_ELEMENTS;

function blockOf(task: Task): Block {
  if (task.kind === 'send') return task.source;
  if (task.kind === 'fold') return task.target;
  return 'local' in task ? [task.local] : [];
}

function reductionsOf(task: Task, dtype: DataType): number {
  if (task.kind === 'fold') return task.operands.length - 1 || Number(mixesTypes(task, dtype));
  return 'reduce' in task && task.reduce ? 1 : 0;
}

/** The ranks that a step sends to without receiving from them, if there are several. */
function listenersOf(step: Step): Set<number> | undefined {
  const sends = step.filter((task) => task.kind === 'send');
  if (sends.length < 2) return undefined;
  const listeners = new Set(sends.map(({ peer }) => peer));
  for (const task of step) {
    if (task.kind !== 'fold') continue;
    for (const operand of task.operands) if (typeof operand === 'number') listeners.delete(operand);
  }
  return listeners.size > 1 ? listeners : undefined;
}
