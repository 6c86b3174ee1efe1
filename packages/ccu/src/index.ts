export type {
  CcuQuota,
  Condition,
  Kernel,
  KernelArguments,
  KernelBuilder,
  KernelEvent,
  KernelParameters,
  KernelValues,
  LocalAddress,
  Microcode,
  RemoteAddress,
  Scalar,
  Value,
  ValueList,
  Variable,
} from '@hcomm/plugin-api';
export { Ccu } from './ccu.js';
export { compile, defineKernel, lower } from './compiler/compile.js';
export { disassemble } from './disassemble.js';
export type { Mission, MissionKernel } from './mission.js';
export { DEFAULT_QUOTA, needsOf } from './quota.js';
