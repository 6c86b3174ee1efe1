import { addon } from '../../../common/addon.js';
import type {
  NativeHandle,
  StreamHandle,
  TypeScriptHandle,
} from '../../../common/channel-handle.js';
import { descriptorOf, type RawSocket } from '../../hccp/connection.js';
import type { Proposal, Transport } from '../transport.js';
import { SocketStream } from './socket-stream.js';

/** The connections themselves become the stream, so there is nothing to probe. */
const tcp = <Handle extends StreamHandle>(
  attach: (handle: Handle, sockets: RawSocket[]) => void,
): Transport<Handle> => ({
  kind: 'TCP',
  sharesMemory: false,
  accept({ handle, connections }) {
    connections[0].send<Proposal>({ type: 'ready', transport: 'tcp' });
    attach(
      handle,
      connections.map((each) => each.unwrap()),
    );
    return true;
  },
  dial({ handle, connections }) {
    attach(
      handle,
      connections.map((each) => each.unwrap()),
    );
    return true;
  },
});

export const nativeTcp: Transport<NativeHandle> = tcp(({ id }, sockets) => {
  const fds = sockets.map(({ socket }) => descriptorOf(socket));
  const early = sockets.map((each) => each.early);
  addon().attachSockets(id, fds, early);
  for (const { socket } of sockets) socket.destroy();
});

export const typeScriptTcp: Transport<TypeScriptHandle> = tcp((handle, sockets) =>
  handle.attach(new SocketStream(sockets, () => handle.onReady())),
);
