import { DATA_TYPES, type DataType } from '@hcomm/plugin-api';
import { choose } from './choose.js';

/** What nccl-tests and hccl_test call these types. */
const TYPE_ALIASES: Readonly<Record<string, DataType>> = {
  half: 'fp16',
  float16: 'fp16',
  bfloat16: 'bf16',
  bfp16: 'bf16',
  float: 'fp32',
  float32: 'fp32',
  double: 'fp64',
  float64: 'fp64',
  int: 'int32',
};

/** What `--dtype` names. */
export function chooseType(given: string): DataType {
  return choose('type', given, DATA_TYPES, TYPE_ALIASES);
}
