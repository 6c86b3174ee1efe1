import {
  type AccessTask,
  DATA_TYPES,
  ELEMENT_BYTES,
  type Program,
  REDUCE_OPS,
  type Task,
  unroll,
  type UnrolledStep,
} from '@hcomm/plugin-api';
import { repeatOf } from '@hcomm/plugin-api/internal';
import type { ChannelHandle, TypeScriptHandle } from '../../common/channel-handle.js';
import type { ProgramUse } from '../program-use.js';
import { type AccessPort, FRAME, OVERWRITE } from './access-port.js';
import {
  type Cursor,
  type CursorHost,
  FoldCursor,
  ResumableCursor,
  SendCursor,
} from './cursors.js';
import { NO_PEER, type Notifies, type Resumable } from './resumable.js';

export type CpuChannel = ChannelHandle<TypeScriptHandle>;

export interface BoundTask {
  readonly cursor: Cursor;
  /** Tasks that use one stream in one direction take turns. All others advance together. */
  readonly after: readonly BoundTask[];
  done: boolean;
}

export interface BoundStep extends Omit<UnrolledStep, 'tasks'> {
  readonly tasks: readonly BoundTask[];
}

/** A loaded program, with its channels. One launch runs it at a time. */
export class Binding {
  readonly scratchBytes: number;
  readonly #repeats: boolean;
  #steps: readonly BoundStep[] | undefined;
  #unrolling: Iterator<UnrolledStep, void> | undefined;

  constructor(
    private readonly program: Program,
    readonly use: ProgramUse,
    readonly channels: ReadonlyMap<number, CpuChannel>,
    private readonly ports: ReadonlyMap<number, AccessPort>,
    private readonly notifies: Notifies,
  ) {
    const { passes, depth } = repeatOf(program);
    this.scratchBytes = depth * program.scratchCount * ELEMENT_BYTES[program.dtype];
    this.#repeats = passes > 1;
  }

  /** Ask for them in order, from 0. A program that repeats has too many to keep. */
  step(position: number): BoundStep | undefined {
    if (!this.#repeats) {
      this.#steps ??= Array.from(unroll(this.program), (step) => this.#bind(step));
      return position < this.#steps.length ? this.#steps[position] : undefined;
    }
    if (position === 0) this.#unrolling = unroll(this.program);
    const next = this.#unrolling!.next();
    return next.done ? undefined : this.#bind(next.value);
  }

  #bind({ pass, index, tasks }: UnrolledStep): BoundStep {
    const lastOn = new Map<number, BoundTask>();
    const bound = tasks.map((task) => {
      const turns = turnsOf(task);
      const after = turns.flatMap((turn) => lastOn.get(turn) ?? []);
      const each = { cursor: this.#cursorOf(task), after, done: false };
      for (const turn of turns) lastOn.set(turn, each);
      return each;
    });
    return { pass, index, tasks: bound };
  }

  #cursorOf(task: Task): Cursor {
    const { program, channels } = this;
    const handleOf = (peer: number): TypeScriptHandle => channels.get(peer)!.messages;
    if (task.kind === 'send') return new SendCursor(task, program.dtype, handleOf(task.peer));
    if (task.kind === 'fold') return new FoldCursor(task, program, handleOf);
    return new ResumableCursor((run) => {
      switch (task.kind) {
        case 'threadNotifyRecord':
        case 'threadNotifyWait':
          return this.#threadNotify(task.kind === 'threadNotifyWait', task.notify);
        case 'channelNotifyWait':
          return this.ports.get(task.peer)!.takeNotify(task.peer, task.notify);
        case 'channelNotifyRecord':
          return this.#signal(task.peer, FRAME.notify, task.notify);
        case 'fence':
          return this.#signal(task.peer, FRAME.fence, 0);
        default:
          return this.#access(run, task);
      }
    });
  }

  *#threadNotify(waits: boolean, notify: number): Resumable {
    if (!waits) return this.notifies.record(notify);
    while (!this.notifies.take(notify)) yield NO_PEER;
  }

  #signal(peer: number, kind: number, key: number): Resumable {
    const frame = { kind, dtype: 0, op: OVERWRITE, key, offset: 0, size: 0 };
    return this.ports.get(peer)!.request(peer, frame);
  }

  #access(run: CursorHost, { kind, peer, local, remote, reduce }: AccessTask): Resumable {
    const { dtype, op } = this.program;
    const width = ELEMENT_BYTES[dtype];
    const frame = {
      kind: FRAME[kind],
      dtype: DATA_TYPES.indexOf(dtype),
      op: reduce ? REDUCE_OPS.indexOf(op) : OVERWRITE,
      key: remote.buffer,
      offset: remote.offset * width,
      size: local.count * width,
    };
    const bytes = (): Uint8Array => run.piece(local.buffer, local.offset * width, frame.size).bytes;
    return this.ports.get(peer)!.request(peer, frame, bytes);
  }
}

/** A number for each stream and direction that a two-sided task uses. */
function turnsOf(task: Task): number[] {
  if (task.kind === 'send') return [-1 - task.peer];
  return task.kind === 'fold' ? task.operands.filter((each) => typeof each === 'number') : [];
}
