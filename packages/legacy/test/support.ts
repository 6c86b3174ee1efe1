import { expect, onTestFinished } from 'vitest';
import * as hccl from '../src/index.js';

export function ok(result: hccl.HcclResult): void {
  expect(result, hccl.aclGetRecentErrMsg()).toBe(hccl.HCCL_SUCCESS);
}

/** The value that a call writes to its last argument. */
export function valueOf<T>(call: (box: hccl.Box<T>) => hccl.HcclResult): T {
  const box: hccl.Box<T> = {};
  ok(call(box));
  return box.value!;
}

export const newStream = () => valueOf(hccl.aclrtCreateStream);

export const range = (length: number) => Array.from({ length }, (_, i) => i);

export async function newComms(size: number, cleanUp = onTestFinished) {
  const comms: hccl.Box<hccl.HcclComm[]> = {};
  ok(await hccl.HcclCommInitAll(size, range(size), comms));
  cleanUp(async () => void (await Promise.all(comms.value!.map(hccl.HcclCommDestroy))));
  return comms.value!;
}

/** Queues work on every rank, each on a new stream, and gives what synchronising gives. */
export function onEach(
  comms: hccl.HcclComm[],
  queue: (rank: number, comm: hccl.HcclComm, stream: hccl.aclrtStream) => hccl.HcclResult,
) {
  const streams = comms.map(newStream);
  comms.forEach((comm, rank) => ok(queue(rank, comm, streams[rank])));
  return Promise.all(streams.map(hccl.aclrtDestroyStream));
}
