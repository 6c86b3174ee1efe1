import type { TypedArray } from '@hcomm/plugin-api';
import type { Launch, LoadedProgram, ProgramTable } from '../comm-engine.js';
import type { Driver } from './driver.js';
import { type CodeOwner, NativeProgram } from './native-code.js';

/** What the addon's keys have room for. */
const MOST_TABLES = 2 ** 23 - 1;

export class NativeTable<Stalled> implements ProgramTable<Stalled> {
  private readonly id: number;
  private readonly start: Driver['addon']['startFromTable'];
  private readonly startInPlace: Driver['addon']['startInPlace'];
  private readonly onStall = new WeakMap<LoadedProgram, (launch: Launch) => Stalled>();

  constructor(private readonly thread: CodeOwner) {
    this.id = ++thread.driver.tables;
    ({ startFromTable: this.start, startInPlace: this.startInPlace } = thread.driver.addon);
  }

  add(
    ...[program, hash, input, output, budget, onStall]: Parameters<ProgramTable<Stalled>['add']>
  ): void {
    const usable = program instanceof NativeProgram && program.standsAlone;
    if (!usable || this.onStall.has(program) || this.id > MOST_TABLES) return;
    this.onStall.set(program, onStall);
    this.thread.driver.fill(program.id, 0, hash, budget);
    this.thread.driver.addon.addToTable(this.id, input, output);
  }

  launch(input: TypedArray, output: TypedArray): Stalled | undefined | null {
    const { id, start, startInPlace } = this;
    const outcome = input === output ? startInPlace(id, input) : start(id, input, output);
    return outcome === undefined ? outcome : this.goOn(outcome, input, output);
  }

  private goOn(outcome: number, input: TypedArray, output: TypedArray): Stalled | null {
    if (outcome < 0) return null;
    const [id, call, check] = this.thread.driver.registers;
    const program = this.thread.programs.get(id) as NativeProgram;
    return this.onStall.get(program)!(program.goOn(outcome, call, check, input, output));
  }
}
