import type { CallOptions, Communicator } from '@hccl/ops';
import type { HcclResult } from '../common/constants.js';
import { messageOf, resultOf } from '../common/results.js';
import type { aclrtStream, HcclComm } from '../common/types.js';
import { type Comm, commOf, type Lane } from '../communicator/comm.js';
import { type Stream, streamOf } from '../stream/stream.js';

/** A call whose arguments are checked and copied. */
export type Start = (on: Communicator, options: CallOptions) => Promise<unknown>;

function enqueue(comm: Comm, stream: Stream, lanes: readonly Lane[], start: Start): void {
  const { communicator, timeoutMs } = comm;
  const work = comm.inTurn(lanes, stream.tail, () => {
    if (!stream.failure) return start(communicator, { timeoutMs });
    // Its input may be undefined now, and its peers must not be left waiting for it.
    communicator.abort(`earlier work on its stream failed: ${stream.failure.message}`);
    return Promise.reject(stream.failure);
  });
  stream.append(work);
}

export function queueCollective(
  call: string,
  comm: HcclComm,
  stream: aclrtStream,
  prepare: (comm: Comm) => Start,
): HcclResult {
  return resultOf(call, () => {
    const on = commOf(comm);
    try {
      enqueue(on, streamOf(stream), ['collectives'], prepare(on));
    } catch (error) {
      // It still takes its number, or this rank's next call would pair with the others' present one.
      const reason = `${call}: ${messageOf(error)}`;
      const refuse = (): Promise<void> => Promise.resolve(on.handle.launcher.refuse(reason));
      void on.inTurn(['collectives'], undefined, refuse);
      throw error;
    }
  });
}

export function queueTransfers(
  call: string,
  comm: HcclComm,
  stream: aclrtStream,
  prepare: (comm: Comm) => [lanes: Lane[], start: Start],
): HcclResult {
  return resultOf(call, () => {
    const on = commOf(comm);
    enqueue(on, streamOf(stream), ...prepare(on));
  });
}
