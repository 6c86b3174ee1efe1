/**
 * What `@hcomm/ccu`, `@hcomm/coll-comm-mgr` and `@hccl/cli` are built from.
 * It is no public API: a minor release may change it, so those packages depend on this one with `~`.
 *
 * @module
 */
export { familyOf, isLoopback, unmapped } from './common/address.js';
export type { ChannelHandle } from './common/channel-handle.js';
export { Fifo } from './common/fifo.js';
export { createLog, type Log, LOG_LEVELS, type LogLevel } from './common/log.js';
export type { Traffic } from './common/stream.js';
export { type EncryptMode, encrypts, readEncryptMode } from './config-mgr/encryption.js';
export * as grammars from './config-mgr/grammars.js';
export { nativeSupport } from './config-mgr/native-support.js';
export { newSecret, userKey } from './config-mgr/secret.js';
export { type PortRange, readSocketConfig, type SocketConfig } from './config-mgr/socket-config.js';
export { type Environment, type Grammar, readVariable } from './config-mgr/variables.js';
export * from './primitives/index.js';
export { Channel, type ChannelOffer, NoTransport } from './resource/channel.js';
export { Endpoint } from './resource/endpoint.js';
export { Connection, encodeFrame, type Message } from './resource/hccp/connection.js';
export { type Dial, dial, DialError, type DialTarget } from './resource/hccp/dial.js';
export type { Credentials } from './resource/hccp/handshake.js';
export { Listener } from './resource/hccp/listener.js';
export {
  Mailbox,
  type MappedMemory,
  MemoryFile,
  type MemoryTicket,
} from './resource/mapped-memory.js';
export { canEncrypt, type ChannelSupport, channelSupport } from './resource/transport/index.js';
export { checkRdma, rdmaPortsOf } from './resource/transport/rdma/check-rdma.js';
export { bufferOf, SharedArena } from './resource/transport/threads/shared-arena.js';
export { ThreadEndpoint, type ThreadOffer } from './resource/transport/threads/thread-endpoint.js';
