import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import type { Running } from '@hccl/test-cluster';
import type { Contender } from './contenders.js';
import { periodsOf } from './pattern.js';

/** Ranks answer each with a number: nothing of note, seconds taken, and wrong elements. */
export type Order = `prepare ${string} ${number}` | `run ${number}` | 'check';

const LEAVE_MS = 5000;

/** A contender's running job. Its ranks sleep until they are given an order. */
export class Team {
  readonly name: string;
  readonly #ranks: { socket: Socket; answers: AsyncIterator<string> }[] = [];
  #processes: Running[] = [];
  /** Rejects, with what it said, once any process has ended. */
  #ended: Promise<never> = new Promise(() => {});

  private constructor(name: string) {
    this.name = name;
  }

  static async start(contender: Contender): Promise<Team> {
    const team = new Team(contender.name);
    // A socket in the file system reaches into every network namespace.
    const folder = mkdtempSync(join(tmpdir(), 'hccl-bench-'));
    const path = join(folder, 'orders');
    const periods = periodsOf(contender.ranks).map(({ buffer }) => new Uint8Array(buffer));
    writeFileSync(`${path}.data`, Buffer.concat(periods));
    const server = createServer().listen(path);
    const complete = new Promise<void>((resolve, reject) => {
      server.on('error', reject).on('connection', (socket) => {
        if (team.#enrol(socket) === contender.ranks) resolve();
      });
    });
    try {
      team.#watch(await contender.start(path));
      await Promise.race([complete, team.#ended]);
      return team;
    } catch (error) {
      await team.dismiss();
      throw error;
    } finally {
      server.close();
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Gives every rank the order, and resolves to the largest answer. */
  async order(order: Order): Promise<number> {
    const answers = this.#ranks.map(async ({ socket, answers }) => {
      socket.write(`${order}\n`);
      const answer = await answers.next().catch(() => this.#ended);
      return answer.done ? this.#ended : Number(answer.value);
    });
    return Math.max(...(await Promise.race([Promise.all(answers), this.#ended])));
  }

  async dismiss(): Promise<void> {
    for (const { socket } of this.#ranks) socket.end();
    const left = Promise.all(this.#processes.map(({ done }) => done));
    await Promise.race([left, setTimeout(LEAVE_MS, undefined, { ref: false })]);
    await Promise.all(this.#processes.map((each) => each.stop()));
  }

  #enrol(socket: Socket): number {
    // A broken connection is explained by the end of its process.
    socket.on('error', () => {});
    const answers = createInterface({ input: socket })[Symbol.asyncIterator]();
    return this.#ranks.push({ socket, answers });
  }

  #watch(processes: Running[]): void {
    this.#processes = processes;
    this.#ended = Promise.race(processes.map((each) => each.output())).then(() => {
      throw new Error(`${this.name} ended before its work was done.`);
    });
  }
}
