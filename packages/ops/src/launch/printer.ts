import type { LaunchOptions, OutputLine } from './options.js';
import { decodeLine } from './lines.js';

type StreamName = OutputLine['stream'];

/** Sends the lines of all ranks where the `output` option says. */
export class Printer {
  private readonly output: NonNullable<LaunchOptions['output']>;
  private readonly labelWidth: number;
  private readonly draining: Partial<Record<StreamName, Promise<void>>> = {};

  constructor(
    { output = 'labelled', size }: LaunchOptions,
    /** Gets what the user's `output` function throws. */
    private readonly onError: (error: unknown) => void,
  ) {
    this.output = output;
    this.labelWidth = String(size - 1).length;
  }

  /** Gives a promise if the reader is behind: the rank should wait for it before printing more. */
  print(rank: number, stream: StreamName, lines: readonly string[]): Promise<void> | undefined {
    if (typeof this.output === 'function') {
      try {
        for (const line of lines) this.output({ rank, stream, text: decodeLine(line) });
      } catch (error) {
        this.onError(error);
      }
      return undefined;
    }
    const label = this.output === 'plain' ? '' : `[${String(rank).padStart(this.labelWidth)}] `;
    const bytes = Buffer.from(`${label}${lines.join(`\n${label}`)}\n`, 'latin1');
    return process[stream].write(bytes) ? undefined : this.drained(stream);
  }

  /** A message from the launcher itself. */
  notice(text: string): void {
    if (typeof this.output !== 'function') process.stderr.write(`hccl: ${text}\n`);
  }

  private drained(stream: StreamName): Promise<void> {
    // An empty write calls back after those before it, also when they fail.
    return (this.draining[stream] ??= new Promise((resolve) => {
      process[stream].write('', () => {
        delete this.draining[stream];
        resolve();
      });
    }));
  }
}
