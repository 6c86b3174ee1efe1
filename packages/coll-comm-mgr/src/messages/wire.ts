import {
  type Fault,
  type InlineBudget,
  type Launch,
  receiveBuffer,
} from '@hcomm/base-comm/internal';
import { HcclError, INPUT, recv, ScheduleBuilder, send, slice } from '@hcomm/plugin-api';
import { whenSettled } from '../communicator/collectives.js';
import { chooseBudget } from '../communicator/engine-choice.js';
import type { BoundProgram } from '../resource-mgr/resources.js';
import { decode, encode, type Frame, HEAD_BYTES } from './frames.js';
import type { MessageHost } from './host.js';

/** Takes what can move at once, and leaves the rest to the background thread. */
export const NO_WAIT: InlineBudget = { stalledMicros: 0, totalMicros: 1000 };

const MOST_PROGRAMS = 32;

/** Carries frames to and from one peer. */
export interface Wire {
  /** Nothing more will arrive. */
  readonly ended: boolean;
  /** Gives the launches that have not ended, oldest first. */
  write(frame: Frame): Launch[];
  /** Goes on reading, here and then in the background, until `onFrame` says to stop. */
  read(budget: InlineBudget): void;
}

export interface WireEvents {
  /** Gives whether to read on. */
  onFrame(frame: Frame): boolean;
  onFault(fault: Fault): void;
}

/** The wire of a rank to itself. */
export function loopback(events: WireEvents): Wire {
  return {
    ended: false,
    write(frame) {
      events.onFrame({
        ...frame,
        attachments: frame.attachments.map((each) => new Uint8Array(each)),
      });
      return [];
    },
    read() {},
  };
}

/** A channel in each direction. Whoever has something to say dials, so a silent peer gets none. */
export class ChannelWire implements Wire {
  ended = false;
  readonly #programs = {
    outbox: new Map<number, BoundProgram>(),
    inbox: new Map<number, BoundProgram>(),
  };
  readonly #incoming: ReturnType<typeof decode>;
  #head = Buffer.alloc(HEAD_BYTES);
  #reading = false;

  constructor(
    private readonly host: MessageHost,
    private readonly peer: number,
    private readonly events: WireEvents,
    /** For the rest of a frame, which the other end is already busy with. */
    private readonly budget: InlineBudget,
  ) {
    const { executor } = host.membership.config.channels;
    this.#incoming = decode((length) => receiveBuffer(executor, length));
  }

  write(frame: Frame): Launch[] {
    const bytes = encode(frame, this.#head);
    const launches: Launch[] = [];
    this.#send(bytes, HEAD_BYTES, launches);
    if (bytes.length > HEAD_BYTES)
      this.#send(bytes.subarray(HEAD_BYTES), bytes.length - HEAD_BYTES, launches);
    for (const each of frame.attachments) this.#send(each, each.length, launches);
    if (launches.length > 0 && bytes === this.#head)
      this.#head = Buffer.allocUnsafe(HEAD_BYTES).fill(0);
    return launches;
  }

  read(budget: InlineBudget): void {
    try {
      while (!this.#reading && !this.ended && !this.host.error) {
        const next = this.#incoming.next().value;
        if (!('kind' in next)) this.#fill(next, next.length > HEAD_BYTES ? this.budget : budget);
        else if (!this.events.onFrame(next)) return;
      }
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      this.host.giveUp(
        new HcclError('HCCL_E_MEMORY', `There is no memory for a message of rank ${this.peer}.`, {
          cause,
        }),
      );
    }
  }

  #send(bytes: Uint8Array, length: number, launches: Launch[]): void {
    const launch = this.#launch('outbox', bytes, length, this.budget);
    if (launch) launches.push(launch);
  }

  #fill(bytes: Uint8Array, budget: InlineBudget): void {
    const launch = this.#launch('inbox', bytes, bytes.length, budget);
    if (!launch) return;
    this.#reading = true;
    whenSettled(launch, () => {
      this.#reading = false;
      this.ended = launch.fault !== undefined;
      if (launch.fault) this.events.onFault(launch.fault);
      else this.read(NO_WAIT);
    });
  }

  #launch(
    lane: 'outbox' | 'inbox',
    bytes: Uint8Array,
    length: number,
    budget: InlineBudget,
  ): Launch | undefined {
    const { host, peer } = this;
    const programs = this.#programs[lane];
    let program = programs.get(length);
    if (!program) {
      if (programs.size === MOST_PROGRAMS) {
        for (const each of programs.values()) each.release();
        programs.clear();
      }
      const task = (lane === 'outbox' ? send : recv)(peer, slice(INPUT, 0, length));
      program = host.resources.bind(
        new ScheduleBuilder({ dtype: 'uint8' }).step(task).build(),
        lane,
        peer,
      );
      programs.set(length, program);
    }
    return program.launch(0, 0, bytes, bytes, chooseBudget(host.engine, length, undefined, budget));
  }
}
