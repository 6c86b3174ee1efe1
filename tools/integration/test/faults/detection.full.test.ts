import { describeDetection } from './detection.js';

describeDetection('shared memory, Sync', { sync: true });
describeDetection('threads, async', { native: false, threads: true });
describeDetection('TCP, async', { tcp: true });
describeDetection('background thread only', { env: { HCCL_OP_EXPANSION_MODE: 'AICPU_TS' } });
