import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as hccl from '@hccl/ops';
import { now } from '../clock.js';
import { makeStep, type Operators, type Plan } from './steps.js';

export interface Order {
  readonly id: number;
  readonly source: string;
  readonly args: readonly unknown[];
}

export interface Reply {
  readonly id: number;
  readonly value?: unknown;
  readonly error?: ThrownError;
}

export interface ThrownError extends Partial<
  Pick<hccl.HcclError, 'code' | 'fatal' | 'ranks' | 'worldRanks'>
> {
  readonly message: string;
  /** When it was caught, by `now()`. */
  readonly at: number;
}

export function thrown(error: unknown): ThrownError {
  const { message, code, fatal, ranks, worldRanks } = error as hccl.HcclError;
  return { message, code, fatal, ranks, worldRanks, at: now() };
}

export interface Progress {
  /** The collectives that returned, and whose results were right. */
  readonly finished: number;
  /** When this rank reached `plan.turningStep`. */
  readonly turnedAt?: number;
  readonly error?: ThrownError;
}

export interface Usage {
  readonly descriptors: number;
  readonly threads: number;
  readonly residentBytes: number;
  /** With array buffers. */
  readonly heapBytes: number;
}

const SYNC_TWINS = Object.fromEntries(
  Object.entries(hccl).flatMap(([name, twin]) =>
    name.endsWith('Sync') ? [[name.slice(0, -'Sync'.length), twin]] : [],
  ),
) as unknown as Operators;

/** What a function that is sent to a puppet can use. */
export class Scope {
  readonly hccl = hccl;
  readonly sleep = sleep;
  /** The operators, or under the same names their Sync twins. */
  ops: Operators = hccl;
  comm!: hccl.Communicator;
  /** Every communicator of the present job, oldest first. */
  readonly all: hccl.Communicator[] = [];
  #variables: string[] = [];

  configure(variables: Record<string, string>, sync: boolean): void {
    for (const name of this.#variables) delete process.env[name];
    this.#variables = Object.keys(variables);
    Object.assign(process.env, variables);
    this.ops = sync ? SYNC_TWINS : hccl;
  }

  async join(options: hccl.InitOptions): Promise<void> {
    this.use(await hccl.init(options));
  }

  use(comm: hccl.Communicator): void {
    this.all.push((this.comm = comm));
  }

  async shrink(timeoutMs?: number): Promise<{ parentRanks: number[]; lastCommonCall: number }> {
    this.use(await this.comm.shrink({ timeoutMs }));
    return { parentRanks: [...this.comm.parentRanks!], lastCommonCall: this.comm.lastCommonCall! };
  }

  /** Grows, and shrinks after a failure, until these processes are the ranks. Gives their order. */
  async growTo(pids: readonly number[]): Promise<number[]> {
    for (;;) {
      try {
        await this.work({ seed: this.comm.size, steps: 3 });
        const order = [...(await hccl.allGather(this.comm, Int32Array.of(process.pid)))];
        if (String(order.toSorted()) === String(pids.toSorted())) return order;
        const grown = await this.comm.grow();
        if (grown) this.use(grown);
        else await sleep(10);
      } catch (error) {
        if (!(error as hccl.HcclError).fatal) throw error;
        await this.shrink();
      }
    }
  }

  async destroyAll(): Promise<void> {
    await Promise.allSettled(this.all.splice(0).map((comm) => comm.destroy()));
  }

  /** Makes no call, and throws the failure when the communicator has one. */
  readonly idle = async (comm = this.comm): Promise<never> => {
    if (!comm.signal.aborted) await once(comm.signal, 'abort');
    throw comm.signal.reason;
  };

  /** Makes the plan's calls and checks every result. Throws what a call throws. */
  readonly work = async (plan: Plan): Promise<void> => {
    for (let step = 0; step < plan.steps; step++) await makeStep(this.ops, this.comm, plan, step);
  };

  /** The same, and then `ending`. It tells how far it came instead of throwing. */
  async workUntilFailure(plan: Plan, ending: 'idle' | 'destroy' | 'abort'): Promise<Progress> {
    const { comm } = this;
    let finished = 0;
    let turnedAt: number | undefined;
    try {
      for (let step = 0; step <= plan.steps; step++) {
        if (step === plan.turningStep) turnedAt = now();
        if (step < plan.steps) finished += await makeStep(this.ops, comm, plan, step);
      }
      if (ending === 'abort') comm.abort();
      await (ending === 'destroy' ? comm.destroy() : this.idle());
      return { finished, turnedAt };
    } catch (error) {
      return { finished, turnedAt, error: thrown(error) };
    }
  }

  /** What the process holds, once garbage is collected. Linux only. */
  readonly usage = async (): Promise<Usage> => {
    for (let round = 0; round < 3; round++) await sleep(50, gc!());
    const { rss, heapUsed, arrayBuffers } = process.memoryUsage();
    const [descriptors, threads] = ['fd', 'task'].map(
      (of) => readdirSync(`/proc/self/${of}`).length,
    );
    return { descriptors, threads, residentBytes: rss, heapBytes: heapUsed + arrayBuffers };
  };
}
