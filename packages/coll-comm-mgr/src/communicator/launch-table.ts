import type { InlineBudget, Launch, ProgramTable } from '@hcomm/base-comm/internal';
import type { Executable, LaunchTable, Pending, Signature, TypedArray } from '@hcomm/plugin-api';
import type { BoundProgram } from '../resource-mgr/resources.js';
import { yieldIfDue } from './engine-choice.js';

export interface TableHost {
  /** Calls that cannot go on unless the event loop turns. */
  readonly onEventLoop: number;
}

/** What the engine needs to run a call with one table's options, and what becomes of one that stalls. */
export interface TableRules {
  readonly blocking: boolean;
  budgetFor(bytes: number): InlineBudget | undefined;
  track(signature: Signature, launch: Launch): Pending;
}

/** Its engine numbers the calls and writes them to the flight recorder. */
export class CollectiveTable implements LaunchTable {
  private readonly blocking: boolean;

  constructor(
    private readonly host: TableHost,
    private readonly programs: ProgramTable<Pending>,
    private readonly rules: TableRules,
  ) {
    this.blocking = rules.blocking;
  }

  add(signature: Signature, executable: Executable, input: TypedArray, output: TypedArray): void {
    const { loaded, bytes } = executable as Partial<BoundProgram>;
    const budget = loaded && this.rules.budgetFor(bytes!);
    if (!budget) return;
    const track = (launch: Launch): Pending => this.rules.track(signature, launch);
    this.programs.add(loaded, signature.hash, input, output, budget, track);
  }

  launch(input: TypedArray, output: TypedArray): Pending | undefined | null {
    if (this.host.onEventLoop > 0) return null;
    const pending = this.programs.launch(input, output);
    return this.blocking || pending !== undefined ? pending : yieldIfDue(2 * input.byteLength);
  }
}
