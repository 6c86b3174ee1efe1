/**
 * WebGPU buffers as operands of HCCL's operators.
 *
 * @packageDocumentation
 */
/// <reference types="@webgpu/types" preserve="true" />
export { deviceArray, type DeviceArrayOptions } from './device-array.js';
