import { createHash } from 'node:crypto';
import type { Socket } from 'node:net';
import { addon } from '../../../common/addon.js';
import type { Ends } from '../../../common/channel-addon.js';
import { Mailbox } from '../../mapped-memory.js';

/**
 * Learns from the kernel which process is at the other end of a connection, so that a peer can have
 * only its own memory read. Each end sends its id to the other's mailbox, and the kernel names the
 * sender.
 */
export class PeerIdentity {
  readonly mailbox: Mailbox;
  readonly #process: number;
  #ownId = 0;
  #peerId = 0;

  constructor(
    private readonly socket: Socket,
    private readonly claimedPid: unknown,
  ) {
    // Before the mailbox exists: a datagram with this number then comes from the process that is
    // held, and not from an earlier one that had the number.
    this.#process = Number.isInteger(claimedPid) ? addon().holdProcess(claimedPid as number) : -1;
    this.mailbox = new Mailbox();
  }

  /** The ids cover the connection's addresses, so a peer cannot pass on a third rank's datagram. */
  sendId(peerMailbox: unknown): void {
    if (typeof peerMailbox !== 'string') return;
    const { localAddress, localPort, remoteAddress, remotePort } = this.socket;
    const own = [plain(localAddress), localPort, this.mailbox.name];
    const peer = [plain(remoteAddress), remotePort, peerMailbox];
    this.#ownId = idOf([...own, ...peer]);
    this.#peerId = idOf([...peer, ...own]);
    addon().postId(peerMailbox, this.#ownId);
  }

  /** Once both ends have sent their ids. */
  confirm(): Ends {
    const confirmed = this.#peerId > 0 && this.mailbox.senderOf(this.#peerId) === this.claimedPid;
    return [confirmed ? this.#process : -1, this.#ownId, this.#peerId];
  }

  close(): void {
    this.mailbox.close();
    if (this.#process >= 0) addon().releaseProcess(this.#process);
  }
}

/** The two ends may differ in an IPv6 prefix on an IPv4 address, and in a zone. */
const plain = (address = ''): string => address.replace(/^::ffff:|%.*$/g, '');

const idOf = (parts: readonly unknown[]): number =>
  1 +
  Number.parseInt(
    createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 13),
    16,
  );
