import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

export interface ProcessInfo {
  readonly pid: number;
  /** The first word of its command line, without a directory. */
  readonly program: string;
  readonly args: readonly string[];
  readonly hasTerminal: boolean;
}

/** This process's parent, that one's parent and so on, as far as `/proc` shows them. */
export function ancestors(): ProcessInfo[] {
  const found: ProcessInfo[] = [];
  try {
    for (let pid = process.ppid; pid > 0;) {
      const [program, ...args] = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
      const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
      const [, parent, , , terminal] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      const hasTerminal = terminal !== '0';
      found.push({ pid, program: basename(program), args: args.filter(Boolean), hasTerminal });
      pid = Number(parent);
    }
  } catch {
    // The rest has ended or is hidden, or this is not Linux.
  }
  return found;
}
