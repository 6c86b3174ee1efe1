import { bufferOf, SharedArena, type ThreadEndpoint } from '@hcomm/base-comm/internal';
import type { AllocatedPart } from '@hcomm/plugin-api';
import { inOneProcess } from '../common/member.js';
import type { Directory } from '../common/world.js';

/** The ranks of a communicator that are threads of this process, and have no addon either. */
export class ThreadPeers {
  /** In rank order, with this rank's own. */
  readonly addresses: ReadonlyMap<number, string>;
  readonly #arena: SharedArena;
  #allocations = 0;

  private constructor(
    readonly endpoint: ThreadEndpoint,
    private readonly directory: Directory,
    ranks: readonly number[],
  ) {
    this.addresses = new Map(ranks.map((rank) => [rank, directory.member(rank).threads!.address]));
    this.#arena = new SharedArena(ranks.length);
  }

  static of(endpoint: ThreadEndpoint | undefined, directory: Directory): ThreadPeers | undefined {
    const { rank, localRanks } = directory.spec;
    const ranks = localRanks.filter((r) =>
      inOneProcess(directory.member(r), directory.member(rank)),
    );
    return endpoint && ranks.length > 1 ? new ThreadPeers(endpoint, directory, ranks) : undefined;
  }

  /** The first of them posts every rank its part. Call the result once all ranks have come this far. */
  allocate(bytes: number): () => AllocatedPart | undefined {
    const { endpoint, addresses } = this;
    const { id, rank } = this.directory.spec;
    const key = `${id}/${this.#allocations++}/${bytes}`;
    const parts = addresses.keys().next().value === rank ? this.#arena.allocate(bytes) : [];
    const places = [...addresses.values()];
    parts.forEach((part, index) => endpoint.postPart(places[index], key, part));
    return () => {
      const part = endpoint.takePart(key);
      return part && { buffer: bufferOf(part), byteOffset: part.byteOffset, free() {} };
    };
  }
}
