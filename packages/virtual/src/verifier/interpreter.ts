import {
  type AccessTask,
  type Block,
  countOf,
  type DataType,
  ELEMENT_BYTES,
  type FoldTask,
  SCRATCH,
  type SendTask,
  type Slice,
  slice,
} from '@hcomm/plugin-api';
import {
  formatSlice,
  formatTask,
  isScaled,
  messageBytes,
  repeatOf,
} from '@hcomm/plugin-api/internal';
import {
  type Observer,
  type Posted,
  type Queue,
  type Scheduler,
  takes,
  type Thread,
} from '../scheduler.js';
import type { VirtualRank } from '../virtual-rank.js';
import {
  type Actor,
  actorAt,
  type Clock,
  learn,
  precedes,
  type Stamp,
  startedClock,
} from './clock.js';
import { formatPlace, type Place, VerificationError } from './error.js';
import { Memory, readBlock, writeBlock } from './memory.js';
import { type Run, Terms } from './terms.js';

interface ThreadState {
  place: Place;
  /** What the thread knew when its step began, and what it will know when the step ends. */
  clock: Clock;
  next: number[];
  readonly repeats: boolean;
  readonly memoryOf: (slice: Slice) => Memory;
  /** By peer. A channel applies accesses in order but in its own time, so it is a lane of its own. */
  readonly channels: Map<number, { readonly lane: number; readonly clock: number[] }>;
}

/** What a send or a record hands to the task that it pairs with. */
interface Parcel {
  readonly place: Place;
  readonly clock: Clock;
  readonly value: readonly Run[];
}

/** What both ends of a message must agree on, besides its length. Scales go with the slices. */
function formOf(block: Block, wire: DataType, dtype: DataType): string {
  if (!isScaled(wire, dtype)) return wire;
  return `int8 in slices of ${block.flatMap(({ count }) => count || []).join(', ')}`;
}

/** Executes tasks on symbolic data, and checks each access against those that are not before it. */
export class Interpreter implements Observer {
  readonly memories: readonly Memory[];
  /** Each rank's memory accesses by its peers. */
  readonly visits: readonly { actor: Actor; slice: Slice }[][];
  messages = 0;
  bytes = 0;

  readonly #ranks: readonly VirtualRank[];
  readonly #scheduler: Scheduler;
  readonly #terms: Terms;
  readonly #states: readonly ThreadState[];
  readonly #parcels = new Map<Posted, Parcel>();
  readonly #lastInQueue = { givers: new Map<Queue, Stamp>(), takers: new Map<Queue, Stamp>() };
  #lanes: number;

  constructor(ranks: readonly VirtualRank[], scheduler: Scheduler) {
    this.#ranks = ranks;
    this.#terms = new Terms(ranks[0]?.threads[0]?.dtype);
    this.#scheduler = scheduler;
    this.#lanes = scheduler.threads.length;
    this.visits = ranks.map(() => []);
    this.memories = ranks.map(({ result, workspace = [] }, rank) => {
      const memory = new Memory(rank);
      for (const input of result.inputs)
        memory.declare(input, this.#terms.input(rank, input.buffer));
      for (const { target } of result.outputs) memory.declare(target);
      for (const each of workspace) memory.declare(each);
      return memory;
    });
    this.#states = scheduler.threads.map(({ rank, program }): ThreadState => {
      const { passes, depth } = repeatOf(program);
      const scratchBytes = depth * program.scratchCount * ELEMENT_BYTES[program.dtype];
      // Slices of different types share no bytes, so each type has a memory of its own.
      const scratch: Partial<Record<DataType, Memory>> = {};
      const scratchOf = (dtype: DataType): Memory => {
        const memory = new Memory(rank);
        memory.declare(slice(SCRATCH, 0, Math.floor(scratchBytes / ELEMENT_BYTES[dtype])));
        return memory;
      };
      return {
        place: { rank },
        clock: [],
        next: Array<number>(this.#lanes).fill(0),
        repeats: passes > 1,
        memoryOf: ({ buffer, dtype = program.dtype }) =>
          buffer === SCRATCH ? (scratch[dtype] ??= scratchOf(dtype)) : this.memories[rank],
        channels: new Map(),
      };
    });
  }

  placeOf({ id }: Thread): Place {
    return this.#states[id].place;
  }

  /** Where a send or record that nothing has taken was made. */
  originOf(posted: Posted): Place {
    return this.#parcels.get(posted)!.place;
  }

  clockOf({ id }: Thread): Clock {
    return this.#states[id].clock;
  }

  advance({ id, rank, index, step }: Thread): void {
    const state = this.#states[id];
    state.next[id]++;
    state.clock = state.next.slice();
    const thread = this.#ranks[rank].threads.length > 1 ? index : undefined;
    state.place = { rank, thread, step: step?.index, pass: state.repeats ? step?.pass : undefined };
  }

  start(posted: Posted): void {
    const { thread, task } = posted;
    const state = this.#states[thread.id];
    const { place, clock } = state;
    if (place.thread !== undefined) this.#checkTurn(posted);

    if (task.kind === 'send') {
      const value = readBlock(state.memoryOf, task.source, this.#actor(thread));
      this.#parcels.set(posted, { place, clock, value });
    } else if (task.kind === 'threadNotifyRecord') {
      this.#parcels.set(posted, { place, clock, value: [] });
    } else if (task.kind === 'channelNotifyRecord') {
      const behindAccesses = learn([...clock], state.channels.get(task.peer)?.clock ?? []);
      this.#parcels.set(posted, { place, clock: behindAccesses, value: [] });
    } else if (task.kind === 'fence') {
      learn(state.next, state.channels.get(task.peer)?.clock ?? []);
    } else if (task.kind === 'write' || task.kind === 'read') {
      this.#access(thread, task);
    }
  }

  finish({ thread, task }: Posted, causes: readonly Posted[]): void {
    if (task.kind === 'fold') this.#fold(thread, task, causes);
    // Only the taker learns: a sender cannot tell whether its message was buffered.
    for (const cause of causes) {
      learn(this.#states[thread.id].next, this.#parcels.get(cause)!.clock);
      this.#parcels.delete(cause);
    }
  }

  #actor({ id }: Thread): Actor {
    const { place, clock } = this.#states[id];
    return actorAt(place, id, clock);
  }

  #fold(thread: Thread, task: FoldTask, sends: readonly Posted[]): void {
    const { memoryOf } = this.#states[thread.id];
    const actor = this.#actor(thread);
    const count = countOf(task.target);
    const { dtype } = thread.program;
    const { wire = dtype } = task;
    let received = 0;
    const values = task.operands.map((operand) => {
      if (typeof operand !== 'number') return readBlock(memoryOf, operand, actor);
      const send = sends[received++];
      const { place, value } = this.#parcels.get(send)!;
      const { source, wire: sentAs = dtype } = send.task as SendTask;
      const sent = countOf(source);
      const [own, sender] = [formOf(task.target, wire, dtype), formOf(source, sentAs, dtype)];
      if (sent === count && (sender === own || count === 0)) return value;
      const [expected, found] = sent === count ? [own, sender] : [`${count} elements`, sent];
      const problem =
        `"${formatTask(task, thread.program.op)}" expects ${expected}, but pairs with ` +
        `"${formatTask(send.task, thread.program.op)}" of ${formatPlace(place)}, which has ${found}.`;
      throw new VerificationError('unpaired', actor.stamp.place, problem, {
        slice: task.target[0],
      });
    });
    this.messages += received;
    this.bytes += received * messageBytes(task.target, wire, dtype);
    writeBlock(memoryOf, task.target, actor, this.#terms.reduce(values, task.divisor), this.#terms);
  }

  #access(thread: Thread, task: AccessTask): void {
    const state = this.#states[thread.id];
    if (!state.channels.has(task.peer)) {
      const lane = this.#lanes++;
      state.channels.set(task.peer, { lane, clock: startedClock(lane) });
    }
    const { lane, clock } = state.channels.get(task.peer)!;
    const visitor = actorAt(state.place, lane, [...learn(clock, state.clock)]);
    clock[lane]++;

    const remote = this.#resolve(task, state.place);
    this.visits[task.peer].push({ actor: visitor, slice: remote });
    const near = { memoryOf: state.memoryOf, block: [task.local], actor: this.#actor(thread) };
    const far = { memoryOf: () => this.memories[task.peer], block: [remote], actor: visitor };
    const [source, target] = task.kind === 'write' ? [near, far] : [far, near];
    const values = (task.reduce ? [target, source] : [source]).map(({ memoryOf, block, actor }) =>
      readBlock(memoryOf, block, actor),
    );
    writeBlock(
      target.memoryOf,
      target.block,
      target.actor,
      this.#terms.reduce(values, 1),
      this.#terms,
    );

    if (task.kind === 'read') learn(state.next, clock);
    this.messages++;
    this.bytes += remote.count * ELEMENT_BYTES[thread.program.dtype];
  }

  /** The peer's own name for the elements that an access reaches. */
  #resolve({ kind, peer, remote }: AccessTask, place: Place): Slice {
    const { buffer: key, offset, count } = remote;
    const exposed = this.#ranks[peer].exposed?.get(key);
    if (exposed && offset >= 0 && offset + count <= exposed.count) {
      return slice(exposed.buffer, exposed.offset + offset, count);
    }
    const offer = exposed ? `${exposed.count} elements (${formatSlice(exposed)})` : 'nothing';
    const problem =
      `${kind}s elements ${offset} to ${offset + count} under key ${key} of rank ${peer}, ` +
      `which exposes ${offer} there.`;
    throw new VerificationError('out-of-bounds', place, problem, { slice: remote });
  }

  /** Were two threads to reach one queue in either order, they would pair up differently each run. */
  #checkTurn(posted: Posted): void {
    const actor = this.#actor(posted.thread);
    const lastIn = this.#lastInQueue[takes(posted.task) ? 'takers' : 'givers'];
    for (const queue of this.#scheduler.queuesOf(posted)) {
      const last = lastIn.get(queue);
      lastIn.set(queue, actor.stamp);
      if (!last || last.lane === actor.stamp.lane || precedes(last, actor.clock)) continue;
      const problem =
        `"${formatTask(posted.task, posted.thread.program.op)}" competes for its turn with ` +
        `${formatPlace(last.place)}. Order the two threads, or give each its own peer or notify.`;
      throw new VerificationError('race', actor.stamp.place, problem);
    }
  }
}
