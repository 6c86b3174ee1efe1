import {
  DATA_TYPES,
  ELEMENT_BYTES,
  HcclError,
  type Program,
  type TypedArray,
} from '@hcomm/plugin-api';
import type { ChannelHandle } from '../common/channel-handle.js';
import type { Fault, Thread } from '../primitives/index.js';
import type { OwnChannel } from './channel.js';
import { startDeadline, timedOut } from './waiting.js';

const NO_ELEMENTS = new Uint8Array(0);

/** One call of a primitive, as a program whose only peer is 0. */
export interface Work {
  readonly call: string;
  /** What it waits for, in words. */
  readonly awaited: string;
  readonly program: Program;
  readonly channel?: OwnChannel;
  readonly handle?: ChannelHandle;
  readonly input?: TypedArray;
  readonly output?: TypedArray;
}

/** The unfinished primitives of one Thread. The first that fails ends them all, and the Thread. */
export class WorkQueue {
  /** Oldest first. */
  readonly #works = new Set<Work>();
  #deadline: NodeJS.Timeout | undefined;
  #failure: { readonly error: HcclError; readonly of?: Work } | undefined;

  constructor(
    private readonly thread: Thread,
    private readonly timeoutMs: number,
    private readonly onEnded: () => void,
  ) {}

  has(test: (work: Work) => boolean): boolean {
    for (const work of this.#works) if (test(work)) return true;
    return false;
  }

  run(work: Work): Promise<void> {
    const { program, handle, input = NO_ELEMENTS, output = NO_ELEMENTS } = work;
    if (this.#failure) throw this.#errorOf(work);
    const loaded = this.thread.load(program, () => handle!);
    // A message carries its type, so that the receiver can compare it.
    const launch = loaded.launch(0, DATA_TYPES.indexOf(program.dtype), input, output);
    loaded.unload();
    this.#works.add(work);
    this.#deadline ??= startDeadline(this.timeoutMs, this.#expire);
    return new Promise((resolve, reject) => {
      const settle = (): void => {
        this.#finish(work, launch?.fault);
        if (launch?.fault) reject(this.#errorOf(work));
        else resolve();
      };
      if (launch?.settled === false) launch.onSettled = settle;
      else settle();
    });
  }

  /** Closes the Thread. Its channels go too: a message may be half sent, and peers would wait on. */
  fail(error: HcclError, of?: Work, spared?: OwnChannel): void {
    if (this.#failure) return;
    this.#failure = { error, of };
    const channels = [of, ...this.#works].map((work) => work?.channel);
    this.thread.close();
    this.onEnded();
    for (const channel of channels) if (channel !== spared) channel?.destroy();
  }

  #finish(work: Work, fault: Fault | undefined): void {
    this.#works.delete(work);
    clearInterval(this.#deadline);
    this.#deadline = this.#works.size > 0 ? startDeadline(this.timeoutMs, this.#expire) : undefined;
    // Other Threads may still receive what a peer sent before it left.
    const spared = fault?.kind === 'closed' ? work.channel : undefined;
    if (fault) this.fail(errorOfFault(work, fault), work, spared);
  }

  readonly #expire = (): void => {
    const [oldest] = this.#works;
    this.fail(timedOut(oldest.call, this.timeoutMs, oldest.awaited), oldest);
  };

  #errorOf(work: Work): HcclError {
    const { error, of } = this.#failure!;
    if (of === work || error.fatal) return error;
    const message = `${work.call}: its Thread has ended, so create another. ${error.message}`;
    return new HcclError(error.code, message, { cause: error });
  }
}

function errorOfFault({ call, program, channel }: Work, fault: Fault): HcclError {
  switch (fault.kind) {
    case 'closed':
      return channel!.whyEnded(call);
    case 'refused':
      return new HcclError(
        'HCCL_E_NOT_FOUND',
        `${call}: the peer refused this access or an earlier write, because it has deregistered the memory.`,
      );
    case 'mismatch': {
      const sent = DATA_TYPES[fault.check];
      const message =
        `${call}: the peer sent ${fault.bytes / ELEMENT_BYTES[sent]} ${sent} elements, but the array ` +
        `takes ${fault.expectedBytes / ELEMENT_BYTES[program.dtype]} ${program.dtype}. Sends and receives pair up in order and must match.`;
      return new HcclError('HCCL_E_PARA', message);
    }
    case 'shortArray':
    case 'lostArray':
      return new HcclError('HCCL_E_PARA', `${call}: its array was detached while it ran.`);
    default:
      return new HcclError('HCCL_E_INTERNAL', `${call}: the engine stopped (${fault.kind}).`);
  }
}
