// What a job that was started with this command's HCCL_* variables would use.
import type { SharedSettings } from '@hccl/ops/plan';
import { planeAddresses, readConfig, readTuningFile } from '@hcomm/coll-comm-mgr/internal';

/** The settings that it would plan with, given a core per rank. */
export function settingsOfJob(): SharedSettings {
  const { bufferBytes, strict, algo, tuningFile } = readConfig(process.env);
  const tuning = tuningFile ? readTuningFile(tuningFile) : undefined;
  const scratchBytes = bufferBytes / 2;
  return { scratchBytes, strict, algo, tuning, oversubscribed: false, sharedMemory: true };
}

/** This host's address on each plane, unless the variables leave that to the route to rank 0. */
export function planesOfJob(): readonly string[] | undefined {
  const { HCCL_IF_IP, HCCL_SOCKET_IFNAME, HCCL_SOCKET_FAMILY } = process.env;
  return planeAddresses(readConfig({ HCCL_IF_IP, HCCL_SOCKET_IFNAME, HCCL_SOCKET_FAMILY }).sockets);
}
