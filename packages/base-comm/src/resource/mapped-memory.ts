import { randomBytes } from 'node:crypto';
import { closeSync, constants, openSync, readlinkSync } from 'node:fs';
import { addon } from '../common/addon.js';

/** Tells another process of this host where to find a `MemoryFile`. It is plain JSON. */
export interface MemoryTicket {
  readonly pid: number;
  readonly fd: number;
  /** The file starts with it. Only those who were given the ticket, or have the file, know it. */
  readonly nonce: string;
}

const NONCE = /^[\da-f]{32}$/;
/** Node has no name for it. It is the same on x86-64 and arm64. */
const O_PATH = 0o10000000;

/** Bytes that other processes map too. They stay until the buffer is collected or freed. */
export interface MappedMemory {
  readonly buffer: ArrayBuffer;
  /** Leaves private zeros in `buffer`. With `discard`, the bytes also go for everyone else. */
  free(discard: boolean): void;
}

/** Anonymous shared memory, while it is being handed round. Mappings outlive `close`. */
export class MemoryFile {
  /** The largest page of any host. The first is for the mark and the addon, and parts start at multiples. */
  static readonly PAGE_BYTES = 65536;
  #closed = false;

  constructor(
    readonly fd: number,
    private readonly nonce: string,
    private readonly closeDescriptor: (fd: number) => void = addon().closeDescriptor,
  ) {}

  /**
   * Zero-filled. `undefined` if the system gives none. Where a ticket reaches more ranks than are
   * to have the file, `owner` names its maker, so that nobody else can offer it as their own.
   */
  static create(bytes: number, owner?: string): MemoryFile | undefined {
    return MemoryFile.marking(addon().createMemory(bytes), owner);
  }

  /** Takes over a new descriptor from the addon, or -1. */
  static marking(fd: number, owner = ''): MemoryFile | undefined {
    if (fd < 0) return undefined;
    const file = new MemoryFile(fd, randomBytes(16).toString('hex'));
    return addon().writeMark(fd, file.nonce + owner) ? file : void file.close();
  }

  /** Valid until `close`. */
  get ticket(): MemoryTicket {
    return { pid: process.pid, fd: this.fd, nonce: this.nonce };
  }

  isMarked(owner: string): boolean {
    return addon().hasMark(this.fd, this.nonce + owner) === 1;
  }

  postTo(mailbox: string): void {
    addon().postDescriptor(mailbox, this.fd);
  }

  /** A peer that maps any part of the file reads these bytes in place when they are sent to it. */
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
  collect({ pid, fd, nonce }: MemoryTicket, owner = ''): MemoryFile | undefined {
    // The pid is only a claim. The nonce proves the right to the file, and a short one is guessed.
    if (typeof nonce !== 'string' || !NONCE.test(nonce)) return undefined;
    return (
      ifMarked(addon().takeDescriptor(this.#fd), nonce, owner) ??
      ifMarked(openThroughProc(pid, fd), nonce, owner, closeSync)
    );
  }

  /** The pid that the kernel gives for the next datagram, if that has `id`. */
  senderOf(id: number): number {
    return addon().takeSender(this.#fd, id);
  }

  close(): void {
    if (this.#fd >= 0) addon().closeMailbox(this.#fd);
    this.#fd = -1;
  }
}

function openThroughProc(pid: unknown, fd: unknown): number {
  let held = -1;
  try {
    // The numbers may lead to any file, and to another each time. So it is held, unopened, first.
    held = openSync(`/proc/${Number(pid)}/fd/${Number(fd)}`, O_PATH);
    const path = `/proc/self/fd/${held}`;
    if (!readlinkSync(path).startsWith('/memfd:hcomm')) return -1;
    return openSync(path, constants.O_RDWR);
  } catch {
    return -1;
  } finally {
    if (held >= 0) closeSync(held);
  }
}

function ifMarked(
  fd: number,
  nonce: string,
  owner: string,
  close?: (fd: number) => void,
): MemoryFile | undefined {
  if (fd < 0) return undefined;
  const file = new MemoryFile(fd, nonce, close);
  return file.isMarked(owner) ? file : void file.close();
}
