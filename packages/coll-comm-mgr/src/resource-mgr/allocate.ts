import { constants } from 'node:buffer';
import {
  Mailbox,
  type MappedMemory,
  MemoryFile,
  type MemoryTicket,
} from '@hcomm/base-comm/internal';
import { type Allocating, type AllocatingPart, ALLOCATION_NOTE_BYTES } from '@hcomm/plugin-api';
import type { ThreadPeers } from './thread-peers.js';

/** The first sharer's ticket, another's mailbox, or a word. */
type Note = MemoryTicket | string | null;

const encode = (note: Note): Uint8Array =>
  Buffer.from(JSON.stringify(note).padEnd(ALLOCATION_NOTE_BYTES));

function decode(notes: Uint8Array, rank: number): Note {
  const note = notes.subarray(rank * ALLOCATION_NOTE_BYTES, (rank + 1) * ALLOCATION_NOTE_BYTES);
  return JSON.parse(Buffer.from(note).toString()) as Note;
}

/** It takes as many rounds as `allocate`, which other ranks may be in. */
export function* allocateInProcess(bytes: number, peers: ThreadPeers): AllocatingPart {
  const take = peers.allocate(bytes);
  try {
    for (let round = 0; round < 3; round++) yield encode(null);
    return take() ?? { buffer: new ArrayBuffer(bytes), free() {} };
  } finally {
    // After a failure, the part must not stay in the mailbox.
    take();
  }
}

/**
 * The arrays of a host's `sharers` lie in one file, which the first of them hands round. A rank that
 * cannot map it gets ordinary memory, and its channels then copy. A rank that shares with nobody has a
 * file only if a device `registers` it.
 */
export function* allocate(
  bytes: number,
  group: string,
  rank: number,
  hostSharers: readonly number[],
  registers: boolean,
  mapsPeers: boolean,
): Allocating {
  const { PAGE_BYTES } = MemoryFile;
  const sharers = hostSharers.includes(rank) ? hostSharers : [rank];
  const index = sharers.indexOf(rank);
  const shares = (sharers.length > 1 || registers) && bytes > 0 && bytes <= constants.MAX_LENGTH;
  const offsetOf = (position: number): number =>
    PAGE_BYTES * (1 + position * Math.ceil(bytes / PAGE_BYTES));
  const owner = `${group}/${sharers[0]}`;
  const mailbox = shares && index > 0 ? new Mailbox() : undefined;
  let file = shares && index === 0 ? MemoryFile.create(offsetOf(sharers.length), owner) : undefined;
  try {
    const notes = yield encode(file?.ticket ?? mailbox?.name ?? null);
    const [ticket, ...mailboxes] = sharers.map((sharer) => decode(notes, sharer));
    for (const name of mailboxes) if (typeof name === 'string') file?.postTo(name);
    yield encode(null);
    if (ticket) file ??= mailbox?.collect(ticket as MemoryTicket, owner);
    const mapped = file?.map(offsetOf(index), bytes);
    // The way through /proc needs the first sharer's descriptor until now.
    const outcomes = yield encode(mapped ? 'mapped' : null);
    const theirs: (MappedMemory | undefined)[] = [];
    for (const [position, sharer] of mapsPeers ? sharers.entries() : []) {
      const inFile = sharer !== rank && decode(outcomes, sharer) !== null;
      if (inFile) theirs[sharer] = file?.map(offsetOf(position), bytes);
    }
    return {
      buffer: mapped?.buffer ?? new ArrayBuffer(bytes),
      peers: theirs.map((each) => each?.buffer),
      free() {
        mapped?.free(true);
        for (const each of theirs) each?.free(false);
      },
    };
  } finally {
    file?.close();
    mailbox?.close();
  }
}
