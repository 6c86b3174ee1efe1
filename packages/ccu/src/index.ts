/**
 * The CCU's kernel language, its compiler, and a mission to run kernels on.
 *
 * @module
 */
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
export { compile, defineKernel, lower } from './compiler/compile.js';
export { disassemble } from './disassemble.js';
export type { MissionKernel } from './mission.js';
export { type LocalMission, type MissionOptions, openMission } from './open-mission.js';
export { DEFAULT_QUOTA, needsOf } from './quota.js';
