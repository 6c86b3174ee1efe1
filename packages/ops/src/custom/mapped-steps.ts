// Memory semantics: a local task may name a peer's registered memory. Where that is mapped here, the
// task loads and stores it. Elsewhere, and for tools, it is fetched and written back one-sidedly.
import {
  type Block,
  fence,
  type FoldTask,
  type Program,
  read,
  SCRATCH,
  type Slice,
  slice,
  STAGING,
  type Step,
  type Task,
  write,
} from '@hcomm/plugin-api';
import { formatTask, refuse } from '@hcomm/plugin-api/internal';

/** What a peer has registered under the definition's tag of this index. */
export interface PeerMemory {
  /** The tag's index in the definition's `memory`. */
  readonly tag: number;
  /** The rank that has registered it. */
  readonly peer: number;
}

/** Until they are placed, slices of peers' memory have buffers from here on. */
const FIRST_BUFFER = 1000;
const BUFFERS_PER_PEER = 100;

export const peerBufferOf = ({ tag, peer }: PeerMemory): number =>
  FIRST_BUFFER + peer * BUFFERS_PER_PEER + tag;

function peerMemoryOf({ buffer }: Slice): PeerMemory | undefined {
  if (buffer < FIRST_BUFFER) return undefined;
  const index = buffer - FIRST_BUFFER;
  return { tag: index % BUFFERS_PER_PEER, peer: Math.floor(index / BUFFERS_PER_PEER) };
}

function slicesOf(task: Task): Block {
  if (task.kind === 'send') return task.source;
  if (task.kind !== 'fold') return 'local' in task ? [task.local, task.remote] : [];
  return [task.target, ...task.operands].filter((each) => typeof each !== 'number').flat();
}

const peerSlicesOf = (task: Task): Block => slicesOf(task).filter(peerMemoryOf);

/** Gives each mapped memory that is used a buffer, after the `tags` that are this rank's own. */
export class MappedSteps {
  readonly used: PeerMemory[] = [];

  constructor(
    private readonly name: string,
    private readonly tags: number,
    private readonly channels: readonly number[],
    private readonly isMapped: (memory: PeerMemory) => boolean,
  ) {}

  /** Each such task runs before the rest of its step, so that both forms have the same order. */
  place(program: Program): Program {
    const steps: Step[] = [];
    /** The peers that may not yet have applied this thread's writes. */
    const unfenced = new Set<number>();
    let { scratchCount } = program;
    for (const step of program.steps) {
      const rest = step.filter((task) => peerSlicesOf(task).length === 0);
      for (const task of step.filter((each) => !rest.includes(each))) {
        const peers = this.#peersOf(task, program);
        steps.push(peers.filter((peer) => unfenced.delete(peer)).map((peer) => fence(peer)));
        const placed = this.#stepsOf(task as FoldTask, program.scratchCount);
        steps.push(...placed.steps);
        scratchCount = Math.max(scratchCount, placed.scratchEnd);
      }
      steps.push(rest);
      for (const task of rest) if (task.kind === 'write') unfenced.add(task.peer);
    }
    return { ...program, scratchCount, steps: steps.filter(({ length }) => length > 0) };
  }

  #peersOf(task: Task, { op }: Program): number[] {
    const peers = peerSlicesOf(task).map((each) => peerMemoryOf(each)!.peer);
    const stranger = peers.find((peer) => !this.channels.includes(peer));
    const isLocal = task.kind === 'fold' && task.operands.every((each) => typeof each !== 'number');
    if (isLocal && stranger === undefined) return peers;
    const problem = isLocal
      ? `resources() does not list rank ${stranger} among its channels`
      : 'mapped memory is for localCopy, localReduce, and a fold without messages';
    refuse(`${this.name} cannot run "${formatTask(task, op)}": ${problem}.`);
  }

  #stepsOf(task: FoldTask, scratchStart: number): { steps: Step[]; scratchEnd: number } {
    const [reads, writes]: Task[][] = [[], []];
    const written = new Set<number>();
    let scratchEnd = scratchStart;
    const placed = (each: Slice, isTarget: boolean): Slice => {
      const memory = peerMemoryOf(each);
      if (!memory) return each;
      if (this.isMapped(memory)) return { ...each, buffer: this.#bufferOf(memory) };
      const remote = { ...each, buffer: STAGING + 1 + memory.tag };
      const copy = slice(SCRATCH, (scratchEnd += each.count) - each.count, each.count);
      if (isTarget) written.add(memory.peer);
      if (isTarget) writes.push(write(memory.peer, remote, copy));
      else reads.push(read(memory.peer, copy, remote));
      return copy;
    };
    const operands = task.operands.map((block) => (block as Block).map((s) => placed(s, false)));
    const target = task.target.map((each) => placed(each, true));
    const fences = [...written].map((peer) => fence(peer));
    return { steps: [reads, [{ ...task, target, operands }], writes, fences], scratchEnd };
  }

  #bufferOf(memory: PeerMemory): number {
    const known = this.used.findIndex(
      ({ tag, peer }) => tag === memory.tag && peer === memory.peer,
    );
    return STAGING + 1 + this.tags + (known >= 0 ? known : this.used.push(memory) - 1);
  }
}
