import { randomBytes } from 'node:crypto';
import { closeSync, constants, openSync, readlinkSync, readSync, writeSync } from 'node:fs';
import { addon } from '../common/addon.js';

/** Tells another process of this host where to find a `MemoryFile`. It is plain JSON. */
export interface MemoryTicket {
  readonly pid: number;
  readonly fd: number;
  /** The file starts with it, which shows that it is the right one. */
  readonly nonce: string;
}

/** Bytes that other processes map too. They stay until the buffer is collected or freed. */
export interface MappedMemory {
  readonly buffer: ArrayBuffer;
  /** Leaves private zeros in `buffer`. With `discard`, the bytes also go for everyone else. */
  free(discard: boolean): void;
}

/** Anonymous shared memory, while it is being handed round. Mappings outlive `close`. */
export class MemoryFile {
  /** The largest page of any host. The first is the nonce's, and parts start at multiples. */
  static readonly PAGE_BYTES = 65536;
  #closed = false;

  constructor(
    readonly fd: number,
    private readonly nonce: string,
    private readonly closeDescriptor: (fd: number) => void = addon().closeDescriptor,
  ) {}

  /** Zero-filled. `undefined` if the system gives none. */
  static create(bytes: number): MemoryFile | undefined {
    return MemoryFile.marking(addon().createMemory(bytes));
  }

  /** Takes over a new descriptor from the addon, or -1. */
  static marking(fd: number): MemoryFile | undefined {
    if (fd < 0) return undefined;
    const file = new MemoryFile(fd, randomBytes(16).toString('hex'));
    try {
      writeSync(fd, file.nonce, 0);
      return file;
    } catch {
      return void file.close();
    }
  }

  /** Valid until `close`. */
  get ticket(): MemoryTicket {
    return { pid: process.pid, fd: this.fd, nonce: this.nonce };
  }

  get marked(): boolean {
    try {
      const mark = Buffer.alloc(this.nonce.length);
      readSync(this.fd, mark, 0, mark.length, 0);
      return mark.length > 0 && mark.toString() === this.nonce;
    } catch {
      return false;
    }
  }

  postTo(mailbox: string): void {
    addon().postDescriptor(mailbox, this.fd);
  }

  /** A channel lends these bytes to a peer that maps any part of the file, and copies nothing. */
  map(offset: number, bytes: number): MappedMemory | undefined {
    if (this.#closed) return undefined;
    const memory = 1 + Number.parseInt(this.nonce.slice(0, 13), 16);
    const buffer = addon().mapBuffer(this.fd, memory, offset, bytes);
    return buffer && { buffer, free: (discard) => addon().freeBuffer(buffer, Number(discard)) };
  }

  close(): void {
    if (!this.#closed) this.closeDescriptor(this.fd);
    this.#closed = true;
  }
}

/** Where another process can post one `MemoryFile`. */
export class Mailbox {
  readonly name = `hcomm-${randomBytes(16).toString('hex')}`;
  #fd = addon().openMailbox(this.name);

  /** The file that was posted, or else the same through /proc. `undefined` if neither has it. */
  collect({ pid, fd, nonce }: MemoryTicket): MemoryFile | undefined {
    if (typeof nonce !== 'string') return undefined;
    return (
      ifMarked(addon().takeDescriptor(this.#fd), nonce) ??
      ifMarked(openThroughProc(pid, fd), nonce, closeSync)
    );
  }

  close(): void {
    if (this.#fd >= 0) addon().closeDescriptor(this.#fd);
    this.#fd = -1;
  }
}

function openThroughProc(pid: unknown, fd: unknown): number {
  try {
    const path = `/proc/${Number(pid)}/fd/${Number(fd)}`;
    // In another PID namespace the number is another process's, whose files are best left shut.
    if (!readlinkSync(path).startsWith('/memfd:hcomm')) return -1;
    return openSync(path, constants.O_RDWR | constants.O_NONBLOCK | constants.O_NOCTTY);
  } catch {
    return -1;
  }
}

function ifMarked(fd: number, nonce: string, close?: (fd: number) => void): MemoryFile | undefined {
  if (fd < 0) return undefined;
  const file = new MemoryFile(fd, nonce, close);
  return file.marked ? file : void file.close();
}
