import { randomBytes } from 'node:crypto';
import { closeSync, constants, openSync, readlinkSync, readSync, writeSync } from 'node:fs';
import { addon } from '../common/addon.js';

/** Tells the other end where to find the memory. Empty if there is none. */
export interface RingsNotice {
  readonly type: 'rings';
  readonly pid?: number;
  readonly fd?: number;
  /** The memory starts with it, which shows that it is the right one. */
  readonly nonce?: string;
}

/** The dialling end's memory for one stream. */
export class OfferedRings {
  readonly #fd: number;
  /** A handle, or -1. */
  readonly memory: number = -1;
  readonly notice: RingsNotice = { type: 'rings' };

  constructor(ringBytes: number, mailbox: string) {
    const fd = (this.#fd = addon().createRings(ringBytes));
    if (fd >= 0) this.memory = addon().mapMemory(fd);
    if (this.memory < 0) return;
    const nonce = randomBytes(16).toString('hex');
    writeSync(fd, nonce, 0);
    addon().postDescriptor(mailbox, fd);
    this.notice = { type: 'rings', pid: process.pid, fd, nonce };
  }

  /** A stream that was attached keeps its mapping. */
  dispose(): void {
    if (this.#fd >= 0) addon().closeDescriptor(this.#fd);
    if (this.memory >= 0) addon().releaseMemory(this.memory);
  }
}

/** The accepting end's way to that memory. */
export class Mailbox {
  readonly name = `hcomm-${randomBytes(16).toString('hex')}`;
  readonly #fd = addon().openMailbox(this.name);
  #memory = -1;

  /** A handle, or -1 if neither the mailbox nor /proc has the memory. */
  collect({ pid, fd, nonce }: RingsNotice): number {
    if (nonce === undefined) return -1;
    const posted = addon().takeDescriptor(this.#fd);
    this.#memory = mapIfMarked(posted, nonce);
    if (posted >= 0) addon().closeDescriptor(posted);
    if (this.#memory >= 0) return this.#memory;
    const opened = openThroughProc(pid, fd);
    this.#memory = mapIfMarked(opened, nonce);
    if (opened >= 0) closeSync(opened);
    return this.#memory;
  }

  dispose(): void {
    if (this.#fd >= 0) addon().closeDescriptor(this.#fd);
    if (this.#memory >= 0) addon().releaseMemory(this.#memory);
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

function mapIfMarked(fd: number, nonce: string): number {
  if (fd < 0) return -1;
  try {
    const mark = Buffer.alloc(nonce.length);
    readSync(fd, mark, 0, mark.length, 0);
    return mark.toString() === nonce ? addon().mapMemory(fd) : -1;
  } catch {
    return -1;
  }
}
