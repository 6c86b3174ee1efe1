import { checkBox } from '../common/arguments.js';
import { HCCL_SUCCESS, type HcclResult } from '../common/constants.js';
import { report, resultOf } from '../common/results.js';
import type { Box, HcclComm } from '../common/types.js';
import { type Comm, commOf } from './comm.js';

function query<T>(call: string, comm: HcclComm, box: Box<T>, read: (of: Comm) => T): HcclResult {
  return resultOf(call, () => {
    const of = commOf(comm);
    checkBox('the last argument', box);
    box.value = read(of);
  });
}

/** This rank's number. */
export function HcclGetRankId(comm: HcclComm, rank: Box<number>): HcclResult {
  return query('HcclGetRankId', comm, rank, ({ handle }) => handle.rank);
}

/** The number of ranks. */
export function HcclGetRankSize(comm: HcclComm, rankSize: Box<number>): HcclResult {
  return query('HcclGetRankSize', comm, rankSize, ({ handle }) => handle.size);
}

/** `hcclCommName`, or a name that was made up. */
export function HcclGetCommName(comm: HcclComm, commName: Box<string>): HcclResult {
  return query('HcclGetCommName', comm, commName, ({ name }) => name);
}

/** Why the communicator is dead, or else the first failure of its queued work, or `HCCL_SUCCESS`. */
export function HcclGetCommAsyncError(comm: HcclComm, asyncError: Box<HcclResult>): HcclResult {
  const call = 'HcclGetCommAsyncError';
  return query(call, comm, asyncError, (of) => {
    const failure = of.poll();
    return failure ? report(call, failure) : HCCL_SUCCESS;
  });
}
