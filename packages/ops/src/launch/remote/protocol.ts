// What a launcher and its agent on another host say to each other: a line of JSON each. It travels
// on ssh's standard streams, so the job's secret and arguments are on no command line.
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { ErrorCode } from '@hcomm/plugin-api';
import type { Environment } from '../environment.js';
import type { LaunchEntry } from '../options.js';
import type { Ending } from '../started-rank.js';

/** `id` names one start of a rank. Bytes are latin1 text. */
export type Order =
  | { type: 'prepare'; cwd: string; entry: LaunchEntry; args: readonly string[]; ranks: number }
  | { type: 'start'; id: number; env: Environment }
  | { type: 'kill'; id: number; signal: NodeJS.Signals }
  /** Without bytes, the input has ended. The next one waits for `wantsInput`. */
  | { type: 'input'; id: number; bytes?: string };

export type Report =
  /** The two addresses of the ssh connection. */
  | { type: 'ready'; launcherAddress?: string; ownAddress?: string }
  | { type: 'refused'; code: ErrorCode; message: string }
  | { type: 'stdout' | 'stderr'; id: number; bytes: string }
  | { type: 'wantsInput'; id: number }
  | { type: 'ended'; id: number; ending: Ending };

/** A byte that says that the launcher lives. It may fall inside a line, and JSON never has it. */
export const BEAT = '\0';
export const BEAT_MS = 1000;
/** Either end gives the other up after this much silence. */
export const SILENCE_MS = 15_000;

/** Sets these lines apart from whatever a login script prints. */
const MARK = '\x1e';

export function tell(target: Writable, message: Order | Report): boolean {
  return target.write(`\n${MARK}${JSON.stringify(message)}\n`);
}

export function listen<Message>(source: Readable, onMessage: (message: Message) => void): void {
  createInterface({ input: source })
    .on('error', () => {})
    .on('line', (text) => {
      const line = text.replaceAll(BEAT, '');
      // A connection that drops may leave half a line.
      if (line.startsWith(MARK) && !source.readableEnded)
        onMessage(JSON.parse(line.slice(MARK.length)) as Message);
    });
}
