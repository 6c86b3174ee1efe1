export { installSoftwareGpu, useDawn } from './gpu.js';
export { runOnRanks, serveTests } from './rank-tests.js';
