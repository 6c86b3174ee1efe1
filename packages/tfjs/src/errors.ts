import { type Communicator, HcclError } from '@hccl/ops';

export function refuse(message: string, ranks?: readonly number[]): never {
  throw new HcclError('HCCL_E_PARA', message, { ranks });
}

export function checkCommunicator(call: string, comm: Communicator): void {
  if (typeof (comm as Partial<Communicator> | undefined)?.abort === 'function') return;
  refuse(`${call}: the first argument must be a communicator from \`await init()\`.`);
}

/** Runs this rank's part of something collective. If that throws, no other rank is left waiting. */
export async function together<T>(comm: Communicator, part: () => Promise<T>): Promise<T> {
  try {
    return await part();
  } catch (error) {
    if (comm.size > 1 && !comm.signal.aborted) comm.abort(error);
    throw error;
  }
}
