// Rank 0's side: it spreads each search over the ranks, and tries it again if they change.
import { EventEmitter, once } from 'node:events';
import { type Communicator, HcclError, partition } from '@hccl/ops';
import { ask, best, DIMENSIONS, type Match } from './worker.js';

/** What belongs to one communicator. */
interface Team {
  readonly comm: Communicator;
  /** The texts that each rank has yet to embed. */
  readonly backlog: number[];
  sharded?: Promise<unknown>;
}

export class Engine {
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #team!: Team;
  /** Rank 0 keeps them all, so that new shards need no embedding. */
  #vectors = new Float32Array();

  use(comm: Communicator): void {
    this.#team = { comm, backlog: Array<number>(comm.size).fill(0) };
    this.#changes.emit('team');
  }

  async index(texts: readonly string[]): Promise<void> {
    this.#vectors = new Float32Array(texts.length * DIMENSIONS);
    await Promise.all(
      texts.map(async (text, id) => this.#vectors.set(await this.#embed(text), id * DIMENSIONS)),
    );
  }

  async search(text: string, count: number, signal: AbortSignal): Promise<Match[]> {
    const query = await this.#embed(text);
    return this.#reliably(async (team) => {
      await (team.sharded ??= this.#shard(team.comm));
      // Only between steps: an answer that nobody receives would stay in memory.
      signal.throwIfAborted();
      const shards = team.backlog.map((_, rank) =>
        ask<Match[]>(team.comm, rank, { type: 'search', query, count }),
      );
      return best((await Promise.all(shards)).flat(), count);
    });
  }

  #embed(text: string): Promise<Float32Array> {
    return this.#reliably(({ comm, backlog }) => {
      const rank = backlog.lastIndexOf(Math.min(...backlog));
      backlog[rank]++;
      return ask<Float32Array>(comm, rank, { type: 'embed', text }).finally(() => backlog[rank]--);
    });
  }

  #shard(comm: Communicator): Promise<unknown> {
    const { counts, displs } = partition(this.#vectors.length / DIMENSIONS, comm.size);
    const handOver = (first: number, rank: number): Promise<void> => {
      const vectors = this.#vectors.slice(first * DIMENSIONS, (first + counts[rank]) * DIMENSIONS);
      return ask(comm, rank, { type: 'hold', first, vectors });
    };
    return Promise.all(displs.map(handOver));
  }

  /** A step runs wholly on one communicator, so no result mixes the shards of two. */
  async #reliably<Result>(step: (team: Team) => Promise<Result>): Promise<Result> {
    for (;;) {
      const team = this.#team;
      try {
        return await step(team);
      } catch (error) {
        if (!(error instanceof HcclError)) throw error;
        if (team === this.#team) await once(this.#changes, 'team');
      }
    }
  }
}
