import { addon } from '../../../common/addon.js';
import type { NativeHandle } from '../../../common/channel-handle.js';
import { descriptorOf } from '../../hccp/connection.js';
import { MemoryFile, type MemoryTicket } from '../../mapped-memory.js';
import type { Proposal, SetUp, Transport } from '../transport.js';
import { PeerIdentity } from './peer-identity.js';

type MailboxFrame = Proposal & { readonly name: string; readonly process: number };
/** Without a ticket if the dialler got no memory. */
type RingsFrame = { readonly type: 'rings'; readonly mailbox: string } & Partial<MemoryTicket>;
type MappedFrame = { readonly type: 'mapped'; readonly mapped: boolean };

/** Rings in memory that the dialler makes. The probe is whether the acceptor can map it. */
export const nativeShm: Transport<NativeHandle> = {
  kind: 'shared memory',
  sharesMemory: true,

  async accept(setUp, diallerPid) {
    const [connection] = setUp.connections;
    const peer = new PeerIdentity(connection.socket, diallerPid);
    let memory = -1;
    try {
      const proposal = { type: 'mailbox', transport: 'shm', process: process.pid };
      connection.send<MailboxFrame>({ ...proposal, name: peer.mailbox.name });
      const rings = await connection.next<RingsFrame>();
      const file = peer.mailbox.collect(rings as MemoryTicket);
      if (file) memory = addon().mapMemory(file.fd);
      file?.close();
      peer.sendId(rings.mailbox);
      connection.send<MappedFrame>({ type: 'mapped', mapped: memory >= 0 });
      if (memory >= 0) attach(setUp, memory, 1, peer);
      return memory >= 0;
    } finally {
      peer.close();
      if (memory >= 0) addon().releaseMemory(memory);
    }
  },

  async dial(setUp, { name, process: acceptorPid }: MailboxFrame, ringBytes) {
    const [connection] = setUp.connections;
    const file = MemoryFile.marking(addon().createRings(ringBytes));
    const memory = file ? addon().mapMemory(file.fd) : -1;
    const peer = new PeerIdentity(connection.socket, acceptorPid);
    try {
      if (memory >= 0) file!.postTo(name);
      peer.sendId(name);
      const mailbox = peer.mailbox.name;
      connection.send<RingsFrame>({ type: 'rings', mailbox, ...(memory >= 0 && file!.ticket) });
      const { mapped } = await connection.next<MappedFrame>();
      if (mapped) attach(setUp, memory, 0, peer);
      return mapped;
    } finally {
      peer.close();
      file?.close();
      if (memory >= 0) addon().releaseMemory(memory);
    }
  },
};

/** The addon keeps the connection as a doorbell. */
function attach(
  setUp: SetUp<NativeHandle>,
  memory: number,
  side: number,
  peer: PeerIdentity,
): void {
  const { handle, connections, eager } = setUp;
  const doorbell = descriptorOf(connections[0].socket);
  addon().attachMemory(handle.id, memory, side, doorbell, Number(eager), peer.confirm());
  for (const connection of connections) connection.close();
}
