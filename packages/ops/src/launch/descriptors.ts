import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { HcclError } from '@hcomm/plugin-api';

/** What starting a rank takes for a moment, and the watchdog for good. */
const SPARE = 12;

/** Fails once, before any rank starts, where each of the last ranks would otherwise fail by itself. */
export function checkDescriptors(ranks: number, perRank: number): void {
  const needed = ranks * perRank + SPARE;
  const opened: number[] = [];
  try {
    while (opened.length < needed) opened.push(openSync(devNull, 'r'));
  } catch (cause) {
    if (!/^E[MN]FILE$/.test((cause as NodeJS.ErrnoException).code ?? '')) return;
    const message =
      `Starting ${ranks} ranks takes ${needed} file descriptors, and only ${opened.length} are free. ` +
      `Raise the limit, as with "ulimit -n ${2 ** Math.ceil(Math.log2(4 * needed))}", or start fewer ranks.`;
    throw new HcclError('HCCL_E_SYSCALL', message, { cause });
  } finally {
    opened.forEach((descriptor) => closeSync(descriptor));
  }
}
