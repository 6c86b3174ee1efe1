/** Every `Engine`. */
export const ENGINES = ['AIV', 'AICPU_TS', 'CPU_TS', 'CCU'] as const;

/**
 * Who drives a program. The choice is local and never changes the messages.
 *
 * - `AIV`: the calling thread, in native code.
 * - `AICPU_TS`: a native background thread.
 * - `CPU_TS`: TypeScript on the event loop, with no addon.
 * - `CCU`: microcode, launched with arguments.
 */
export type Engine = (typeof ENGINES)[number];
