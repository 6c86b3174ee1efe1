import { describeDetection } from './detection.js';

describeDetection('shared memory, async', {});
describeDetection('TCP, Sync', { tcp: true, sync: true });
describeDetection('no addon', { native: false });
