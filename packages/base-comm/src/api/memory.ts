import { HcclError, type TypedArray } from '@hcomm/plugin-api';
import { checkWhole, expected } from '@hcomm/plugin-api/internal';
import { MemoryFile } from '../resource/mapped-memory.js';
import { kindOf } from './arguments.js';
import type { CommChannel, CommMem, RemoteMem, TimeoutOption } from './types.js';

type ArrayKind<T> = (new (length: number) => T) & (new (buffer: ArrayBuffer) => T);

export class OwnMemory<T extends TypedArray = TypedArray> implements CommMem<T> {
  /** One for each export. */
  readonly withdrawals = new Set<() => void>();
  readonly kind: string;
  registered = true;

  constructor(
    readonly array: T,
    /** What peers map. It is missing for an ordinary array. */
    readonly file: MemoryFile | undefined,
    private readonly onDeregister: (memory: OwnMemory) => void,
  ) {
    this.kind = kindOf('registerMemory', 'the array', array);
  }

  deregister(): void {
    this.registered = false;
    for (const withdraw of this.withdrawals) withdraw();
    this.file?.close();
    this.onDeregister(this);
  }

  [Symbol.dispose](): void {
    this.deregister();
  }
}

/** An array that peers can map if it is `shared`, and its file. */
export function allocate<T extends TypedArray>(
  Kind: new (length: number) => T,
  length: number,
  shared: boolean,
): [array: T, file: MemoryFile | undefined] {
  const call = 'allocMemory';
  const isKind = typeof Kind === 'function' && 'BYTES_PER_ELEMENT' in Kind;
  if (!isKind) expected(call, 'the kind', Kind, 'a typed array class, such as Float32Array');
  const bytes =
    checkWhole(call, 'length', length, 0, Number.MAX_SAFE_INTEGER) *
    (Kind.BYTES_PER_ELEMENT as number);
  const file = shared && bytes > 0 ? MemoryFile.create(MemoryFile.PAGE_BYTES + bytes) : undefined;
  try {
    if (!shared || bytes === 0) return [new Kind(length), undefined];
    const mapped = file?.map(MemoryFile.PAGE_BYTES, bytes);
    if (!mapped) throw new Error('the system gives no shared memory of that size');
    return [new (Kind as unknown as ArrayKind<T>)(mapped.buffer), file];
  } catch (cause) {
    file?.close();
    const message = `${call}: cannot allocate ${bytes} bytes (${(cause as Error).message}).`;
    throw new HcclError('HCCL_E_MEMORY', message, { cause });
  }
}

/** What a peer says of the memory that it exports. */
export interface Export {
  readonly tag: string;
  readonly key: number;
  readonly kind: string;
  readonly length: number;
  readonly mappable: boolean;
}

interface MappingChannel extends CommChannel {
  map(whole: Export, bytes: number, options: TimeoutOption): Promise<ArrayBuffer>;
}

export class PeerMemory<T extends TypedArray = TypedArray> implements RemoteMem<T> {
  constructor(
    readonly channel: MappingChannel,
    readonly whole: Export,
    readonly offset = 0,
    readonly length = whole.length,
  ) {}

  get kind(): string {
    return this.whole.kind;
  }

  subarray(begin: number, end = this.length): PeerMemory<T> {
    checkWhole('subarray', 'begin', begin, 0, this.length);
    checkWhole('subarray', 'end', end, begin, this.length);
    return new PeerMemory(this.channel, this.whole, this.offset + begin, end - begin);
  }

  async map(options: TimeoutOption = {}): Promise<T> {
    const { whole, offset, length } = this;
    const Kind = (globalThis as Record<string, unknown>)[whole.kind] as ArrayKind<T> | undefined;
    if (!Kind || !('BYTES_PER_ELEMENT' in Kind)) {
      throw new HcclError('HCCL_E_NOT_SUPPORT', `map: this Node.js has no ${whole.kind}.`);
    }
    const bytes = whole.length * (Kind.BYTES_PER_ELEMENT as number);
    const buffer = await this.channel.map(whole, bytes, options);
    return new Kind(buffer).subarray(offset, offset + length) as T;
  }
}
