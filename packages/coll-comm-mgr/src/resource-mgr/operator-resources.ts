import type { Channel, Fault, Launch, LoadedProgram } from '@hcomm/base-comm/internal';
import type { CommunicatorResources, RegisteredMemory, ThreadedCall } from '@hcomm/plugin-api';
import { BoundProgram, type Resources, workOf } from './resources.js';

/** The Threads, one-sided channels and memory of custom operators. None exists until it is needed. */
export class OperatorResources implements CommunicatorResources {
  readonly memory = new Map<string, RegisteredMemory>();
  #staging = new ArrayBuffer(0);

  constructor(private readonly resources: Resources) {}

  staging(bytes: number): Uint8Array {
    if (this.#staging.byteLength < bytes) this.#staging = new ArrayBuffer(bytes);
    return new Uint8Array(this.#staging, 0, bytes);
  }

  bind(call: ThreadedCall): BoundProgram {
    const work = call.threads.reduce((sum, program) => sum + workOf(program), 0);
    return new BoundProgram(work, () => this.#load(call));
  }

  #load({ threads, channels, buffers, mapped = [] }: ThreadedCall): LoadedProgram {
    const { resources } = this;
    const channelOf = (peer: number): Channel =>
      resources.channel(channels.includes(peer) ? 'one-sided' : 'collective', peer);
    const loaded = threads.map((program, index) => {
      const thread =
        index === 0 ? resources.thread('collective') : resources.thread('one-sided', index);
      return thread.loadSequence([{ program, buffers: [...buffers, ...mapped] }], channelOf);
    });
    const unload = (): void => loaded.forEach((each) => each.unload());

    const launch: LoadedProgram['launch'] = (...args) => {
      const withdrawals = channels.flatMap((peer) =>
        buffers.flatMap((array, key) =>
          array.length > 0 ? resources.engine.expose(channelOf(peer), key, array) : [],
        ),
      );
      const launches = loaded.flatMap((each) => each.launch(...args) ?? []);
      unload();
      return new JointLaunch(launches, () => withdrawals.forEach((withdraw) => withdraw()));
    };
    return { launch, unload };
  }
}

/** Ends when all its launches have, or at the first fault: the others may be waiting for that one. */
class JointLaunch implements Launch {
  settled = false;
  fault: Fault | undefined;
  onSettled: (() => void) | undefined;

  constructor(
    private readonly launches: readonly Launch[],
    private readonly withdraw: () => void,
  ) {
    for (const launch of launches) if (!launch.settled) launch.onSettled = () => this.#look();
    this.#look();
  }

  copyInputs(): void {
    for (const launch of this.launches) launch.copyInputs();
  }

  settle(fault: Fault | undefined): void {
    if (this.settled) return;
    this.settled = true;
    this.fault = fault;
    // A failure closes the engine. Until then, peers must not be refused and take the blame.
    if (!fault) this.withdraw();
    this.onSettled?.();
  }

  #look(): void {
    const fault = this.launches.find((launch) => launch.fault)?.fault;
    if (fault || this.launches.every(({ settled }) => settled)) this.settle(fault);
  }
}
