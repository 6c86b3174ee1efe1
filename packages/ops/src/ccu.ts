export type {
  CcuQuota,
  CcuUsage,
  Kernel,
  KernelArguments,
  KernelBuilder,
  KernelParameters,
} from '@hcomm/plugin-api';
export type { Explanation } from './communicator/explain.js';
export {
  ccuUsage,
  type KernelOptions,
  type RegisteredKernel,
  registerKernel,
  type RegisterKernelOptions,
} from './communicator/register-kernel.js';
