import { writeSync } from 'node:fs';
import { printable } from '@hcomm/plugin-api/internal';

export const LOG_LEVELS = ['off', 'error', 'warn', 'info', 'debug'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export type Log = (level: Exclude<LogLevel, 'off'>, message: string) => void;

/** Writes straight to standard error: a Worker's console waits for a main thread that may block. */
export function createLog(threshold: LogLevel, source: string): Log {
  return (level, message) => {
    if (LOG_LEVELS.indexOf(level) > LOG_LEVELS.indexOf(threshold)) return;
    const lines = message.split('\n').map((line) => `[${source}] ${level}: ${printable(line)}\n`);
    try {
      writeSync(2, lines.join(''));
    } catch {
      // A closed or full standard error must not fail the job.
    }
  };
}
