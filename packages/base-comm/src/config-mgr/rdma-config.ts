import { wholeNumber } from './grammars.js';
import { type Environment, type Grammar, readVariable } from './variables.js';

export interface RdmaConfig {
  /** One per plane, each `DEVICE` or `DEVICE:PORT`. Without them, the planes' addresses decide. */
  readonly devices: readonly string[] | undefined;
  readonly gidIndex: number | undefined;
  readonly trafficClass: number;
  readonly serviceLevel: number;
  /** A packet is sent again after 4.096 µs × 2 to this power. */
  readonly timeout: number;
  readonly retryCount: number;
}

const deviceList: Grammar<string[]> = {
  expected: 'devices with commas between them, such as "mlx5_0,mlx5_1:2" (where 2 is a port)',
  parse: (text) => {
    const names = text.split(/\s*,\s*/);
    return names.every((name) => /^[\w.-]+(:[1-9]\d*)?$/.test(name)) ? names : undefined;
  },
};

export function readRdmaConfig(env: Environment): RdmaConfig {
  return {
    devices: readVariable(env, 'HCCL_RDMA_DEVICES', deviceList),
    gidIndex: readVariable(env, 'HCCL_RDMA_GID_INDEX', wholeNumber(0, 255)),
    trafficClass: readVariable(env, 'HCCL_RDMA_TC', wholeNumber(0, 255)) ?? 0,
    serviceLevel: readVariable(env, 'HCCL_RDMA_SL', wholeNumber(0, 15)) ?? 0,
    // With 7 retries a dead link shows after 9 s, within the heartbeat limit.
    timeout: readVariable(env, 'HCCL_RDMA_TIMEOUT', wholeNumber(0, 31)) ?? 18,
    retryCount: readVariable(env, 'HCCL_RDMA_RETRY_CNT', wholeNumber(0, 7)) ?? 7,
  };
}
