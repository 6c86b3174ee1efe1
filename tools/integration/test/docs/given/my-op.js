// The reader's operator.
import { copyOf, defineOperator, localCopy } from '@hccl/ops/custom';

export const { keep } = defineOperator({
  name: 'keep',
  result: ({ rank, output }) => ({ outputs: [copyOf(output, rank)] }),
  run: (schedule, { input, output }) => schedule.step(localCopy(output, input)),
});
