/**
 * What `@hcomm/ccu`, `@hcomm/coll-comm-mgr` and `@hccl/cli` are built from.
 * It is no public API: a minor release may change it, so those packages depend on this one with `~`.
 *
 * @module
 */
export { familyOf } from './common/address.js';
export type { ChannelHandle } from './common/channel-handle.js';
export { createLog, type Log, LOG_LEVELS, type LogLevel } from './common/log.js';
export { type NativeSupport, nativeSupport } from './config-mgr/native-support.js';
export { newSecret, userKey } from './config-mgr/secret.js';
export { type PortRange, readSocketConfig, type SocketConfig } from './config-mgr/socket-config.js';
export { type Environment, type Grammar, readVariable } from './config-mgr/variables.js';
export * as grammars from './config-mgr/grammars.js';
export * from './primitives/index.js';
export {
  Channel,
  type ChannelOffer,
  type ChannelOptions,
  type ConnectOptions,
  type TransportKind,
} from './resource/channel.js';
export {
  Mailbox,
  type MappedMemory,
  MemoryFile,
  type MemoryTicket,
} from './resource/mapped-memory.js';
export { Endpoint, type EndpointOptions } from './resource/endpoint.js';
export {
  Connection,
  ConnectionEnded,
  encodeFrame,
  type Message,
} from './resource/hccp/connection.js';
export { dial, DialError, type DialFailure, type Route } from './resource/hccp/dial.js';
export { type Credentials, HCCP_VERSION, type Rejection } from './resource/hccp/handshake.js';
export { Listener, type ListenerOptions } from './resource/hccp/listener.js';
