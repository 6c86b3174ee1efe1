// Makes any steps on fp16 or bf16 accumulate in fp32 and round once. Each rank rewrites its own
// finished program, and cannot know what a message will hold. So messages travel as fp32, and a
// result that is reduced or sent on is kept in an fp32 shadow of the memory that the steps name.
import {
  type Block,
  CONVERTIBLE_TYPES,
  type DataType,
  fold,
  type FoldTask,
  type Program,
  type ReduceOp,
  ScheduleBuilder,
  type ScheduleOptions,
  SCRATCH,
  type SendTask,
  type Slice,
  slice,
  type Step,
  type Task,
} from '@hcomm/plugin-api';
import { isHalf, refuse } from '@hcomm/plugin-api/internal';
import { memo } from '../../common/memo.js';
import { lagOf, recordWith } from '../template/pipeline.js';
import { canRepeat, clustersOf, type Range, within, without } from './footprint.js';

const WIDE = 'fp32';

/** Whether a partial result would lose bits in the type of the call. */
export function losesBits(dtype: DataType, op: ReduceOp | undefined): boolean {
  return isHalf(dtype) && op !== undefined && op !== 'min' && op !== 'max';
}

export function canWiden(dtype: DataType, convertibleTypes = CONVERTIBLE_TYPES): boolean {
  return convertibleTypes.includes(dtype) && convertibleTypes.includes(WIDE);
}

/**
 * The most scratch per piece, in copies of the piece. Input and output have a shadow of twice their
 * size for each window in flight, and so does the algorithm's own scratch.
 */
export function widenedCopies(copies: number, stages: number): number {
  return 4 * stages + 3 * copies;
}

/** Records steps as any schedule does, and builds their widened program. */
export class WideningSchedule extends ScheduleBuilder {
  #scratchEnd = 0;

  /** Without `overlaps`, the stages of a pipeline run in sequence and share their shadows. */
  constructor(
    private readonly subject: string,
    options: ScheduleOptions,
    private readonly overlaps: boolean,
  ) {
    super(options);
  }

  override step(...tasks: readonly Task[]): this {
    const flat = (task: Task): Task =>
      task?.kind && lagOf(task) > 0 ? ({ ...task, lag: 0 } as Task) : task;
    return super.step(...(this.overlaps ? tasks : tasks.map(flat)));
  }

  /** These only name elements. `build` finds room for those that are still used. */
  override scratch(like: Block, dtype = this.dtype): Block {
    const own = dtype === this.dtype ? undefined : dtype;
    return like.map(({ count }) => ({
      ...slice(SCRATCH, (this.#scratchEnd += count) - count, count),
      dtype: own,
    }));
  }

  asRecorded(): Program {
    return super.build();
  }

  override build(): Program {
    const recorded = this.asRecorded();
    if (canRepeat(recorded)) return new Rewrite(recorded).program();
    return refuse(
      `${this.subject} writes slices that share elements without being equal, so it cannot ` +
        `reduce ${this.dtype} in windows. Cut such slices alike wherever they are used.`,
    );
  }
}

/** Records steps whose messages hold only inputs or finished results, and so need no widening. */
export function unwidened(schedule: ScheduleBuilder, record: () => void): void {
  if (!(schedule instanceof WideningSchedule)) return record();
  recordWith(schedule, { wire: schedule.dtype }, record);
}

/** Elements that the steps name, and where their values are at some point of the program. */
class Variable {
  /** Its memory in the call's type, and its shadow. Scratch is taken when it is first used. */
  own: Slice | undefined;
  shadow: Slice | undefined;
  /** Where the shadow holds the value, and where only the shadow does. */
  shadowed: Range[] = [];
  stale: Range[] = [];
  /** Where a later task reads the value in fp32. */
  wanted: Range[] = [];
  /** That of its last writer. */
  lag = 0;

  constructor(readonly whole: Slice) {
    this.own =
      whole.buffer === SCRATCH ? undefined : slice(whole.buffer, whole.offset, whole.count);
  }

  rangeOf({ offset, count }: Slice): Range {
    return [offset - this.whole.offset, offset - this.whole.offset + count];
  }
}

interface Entry {
  readonly task: SendTask | FoldTask;
  readonly step: number;
  readonly position: number;
  /** For each slice of a reduction's target: whether a later task reads it in fp32. */
  wanted?: boolean[];
}

const computes = ({ operands, divisor }: FoldTask): boolean => operands.length > 1 || divisor !== 1;

class Rewrite {
  readonly #schedule: ScheduleBuilder;
  readonly #variables = new Map<Slice, Variable>();
  /** The conversions that the task being rewritten needs first. */
  #conversions: Task[] = [];
  #lag = 0;

  constructor(private readonly recorded: Program) {
    this.#schedule = new ScheduleBuilder(recorded);
    for (const cluster of clustersOf(recorded.steps)) {
      // In windows only equal slices can share a shadow. Any others are only read: see `canRepeat`.
      const repeats = cluster.slices.some(({ count }) => count > recorded.window);
      const known = new Map<string, Variable>();
      for (const each of cluster.slices) {
        const whole = repeats ? each : cluster;
        const key = `${whole.offset} ${whole.count}`;
        const variable = memo(known, key, () => new Variable(whole));
        this.#variables.set(each, variable);
      }
    }
  }

  program(): Program {
    const { steps } = this.recorded;
    // The order in which one window meets the tasks.
    const entries = steps
      .flatMap((tasks, step) => tasks.map((task, position) => ({ task, step, position }) as Entry))
      .sort((a, b) => a.task.lag - b.task.lag);
    for (const entry of entries.toReversed()) this.#noteReads(entry);

    const before = steps.map((): Task[] => []);
    const rewritten = steps.map((step) => [...step]);
    for (const { task, step, position, wanted } of entries) {
      this.#conversions = before[step];
      this.#lag = task.lag;
      rewritten[step][position] =
        task.kind === 'send' ? this.#send(task) : this.#reduce(task, wanted!);
    }
    rewritten.forEach((step, index) => this.#schedule.step(...before[index]).step(...step));
    return this.#schedule.step(...this.#roundResults()).build();
  }

  /** Called from the last task to the first. */
  #noteReads(entry: Entry): void {
    const { task } = entry;
    const want = (each: Slice): void => {
      const variable = this.#variables.get(each);
      variable?.wanted.push(variable.rangeOf(each));
    };
    if (task.kind === 'send') return task.wire ? undefined : task.source.forEach(want);
    const wanted = (entry.wanted = task.target.map((each) => {
      const variable = this.#variables.get(each);
      if (!variable) return false;
      const isRead = within(variable.wanted, variable.rangeOf(each)).length > 0;
      variable.wanted = without(variable.wanted, variable.rangeOf(each));
      return isRead;
    }));
    for (const operand of task.operands) {
      if (typeof operand === 'number') continue;
      operand.filter((_, i) => computes(task) || wanted[i]).forEach(want);
    }
  }

  #send({ peer, source, wire, lag }: SendTask): SendTask {
    const slices = source
      .filter(({ count }) => count > 0)
      .map((each) => (wire ? this.#readRounded(each) : this.#readWide(each)));
    return { kind: 'send', peer, source: slices, wire: wire ? undefined : WIDE, lag };
  }

  #reduce(task: FoldTask, wanted: readonly boolean[]): FoldTask {
    const { divisor, lag } = task;
    const operands = task.operands.map((operand) =>
      typeof operand === 'number' ? operand : operand.map((each) => this.#read(each)),
    );
    const receives = operands.some((each) => typeof each === 'number');
    const wire = receives && !task.wire ? WIDE : undefined;
    const [first] = operands;
    const target = task.target.map((each, i) => {
      const isWide = computes(task) || (typeof first === 'number' ? wire : first[i]?.dtype);
      return this.#write(each, wanted[i] && Boolean(isWide));
    });
    return { kind: 'fold', target, operands, wire, divisor, lag };
  }

  #roundResults(): Step {
    this.#conversions = [];
    for (const variable of new Set(this.#variables.values())) {
      this.#lag = variable.lag;
      if (variable.whole.buffer !== SCRATCH) this.#round(variable, [0, variable.whole.count]);
    }
    return this.#conversions;
  }

  /** The exact value, in whichever type it is at hand. */
  #read(slice: Slice): Slice {
    const variable = this.#variables.get(slice);
    if (!variable) return NOTHING;
    const range = variable.rangeOf(slice);
    const isShadowed = within(variable.shadowed, range).length > 0;
    return isShadowed ? this.#readWide(slice) : this.#own(variable, range);
  }

  #readWide(slice: Slice): Slice {
    const variable = this.#variables.get(slice)!;
    const range = variable.rangeOf(slice);
    for (const missing of variable.shadowed.reduce(without, [range])) {
      this.#convert(this.#shadow(variable, missing), this.#own(variable, missing));
      variable.shadowed.push(missing);
    }
    return this.#shadow(variable, range);
  }

  #readRounded(slice: Slice): Slice {
    const variable = this.#variables.get(slice)!;
    this.#round(variable, variable.rangeOf(slice));
    return this.#own(variable, variable.rangeOf(slice));
  }

  #round(variable: Variable, range: Range): void {
    for (const stale of within(variable.stale, range)) {
      this.#convert(this.#own(variable, stale), this.#shadow(variable, stale));
    }
    variable.stale = without(variable.stale, range);
  }

  #write(slice: Slice, wide: boolean): Slice {
    const variable = this.#variables.get(slice);
    if (!variable) return NOTHING;
    const range = variable.rangeOf(slice);
    const added = wide ? [range] : [];
    variable.shadowed = [...without(variable.shadowed, range), ...added];
    variable.stale = [...without(variable.stale, range), ...added];
    variable.lag = this.#lag;
    return wide ? this.#shadow(variable, range) : this.#own(variable, range);
  }

  #convert(target: Slice, source: Slice): void {
    this.#conversions.push({ ...fold(target, [source]), lag: this.#lag });
  }

  #own(variable: Variable, range: Range): Slice {
    return partOf((variable.own ??= this.#schedule.scratch([variable.whole])[0]), range);
  }

  #shadow(variable: Variable, range: Range): Slice {
    return partOf((variable.shadow ??= this.#schedule.scratch([variable.whole], WIDE)[0]), range);
  }
}

const NOTHING = slice(SCRATCH, 0, 0);

function partOf(whole: Slice, [start, end]: Range): Slice {
  if (end - start === whole.count) return whole;
  return { ...whole, offset: whole.offset + start, count: end - start };
}
