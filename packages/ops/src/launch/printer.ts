import type { LaunchOptions, OutputLine } from './options.js';
import { MAX_LINE_BYTES, Screen, Source } from './screen.js';

type StreamName = OutputLine['stream'];

/** Takes one stream of one rank, as latin1 text. */
export interface Sink {
  /** Gives a promise if the reader is behind: the rank should wait for it before printing more. */
  write(text: string): Promise<void> | undefined;
  end(): void;
}

export const decode = (text: string): string => Buffer.from(text, 'latin1').toString();
export const encode = (text: string): string => Buffer.from(text).toString('latin1');

/** Whether the ranks' output ends on a terminal. */
export function printsToTerminal({ output }: LaunchOptions): boolean {
  return typeof output !== 'function' && process.stdout.isTTY && process.stderr.isTTY;
}

/** Sends the output of all ranks where the `output` option says. */
export class Printer {
  private readonly output: NonNullable<LaunchOptions['output']>;
  private readonly labelWidth: number;
  private readonly screens: Record<StreamName, Screen>;
  private readonly sources = new Map<Source, Screen>();
  private readonly draining: Partial<Record<StreamName, Promise<void>>> = {};

  constructor(
    options: LaunchOptions,
    /** Gets what the user's `output` function throws. */
    private readonly onError: (error: unknown) => void,
  ) {
    this.output = options.output ?? 'labelled';
    this.labelWidth = String(options.size - 1).length;
    const terminal = printsToTerminal(options) ? new Screen(true) : undefined;
    this.screens = { stdout: terminal ?? new Screen(false), stderr: terminal ?? new Screen(false) };
  }

  open(rank: number, stream: StreamName): Sink {
    const { output } = this;
    if (typeof output !== 'function') {
      return this.sinkOf(
        stream,
        output === 'plain' ? '' : `[${String(rank).padStart(this.labelWidth)}] `,
      );
    }
    return wholeLines((line) => {
      try {
        output({ rank, stream, text: decode(line) });
      } catch (error) {
        this.onError(error);
      }
    });
  }

  /** A message from the launcher itself. */
  notice(text: string): void {
    if (typeof this.output !== 'function')
      void this.sinkOf('stderr', 'hccl: ').write(encode(`${text}\n`));
  }

  /** Every rank has ended. */
  close(): void {
    for (const [source, screen] of this.sources) screen.force(source);
  }

  private sinkOf(stream: StreamName, label: string): Sink {
    const screen = this.screens[stream];
    const source = new Source(process[stream], label);
    this.sources.set(source, screen);
    return {
      write: (text) => {
        screen.write(source, text);
        return process[stream].writableNeedDrain ? this.drained(stream) : undefined;
      },
      end: () => screen.end(source),
    };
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

function wholeLines(onLine: (line: string) => void): Sink {
  let partial = '';
  return {
    write(text) {
      const lines = text.split('\n');
      lines[0] = partial + lines[0];
      partial = lines[lines.length - 1].length < MAX_LINE_BYTES ? lines.pop()! : '';
      for (const line of lines) onLine(line);
      return undefined;
    },
    end() {
      if (partial !== '') onLine(partial);
      partial = '';
    },
  };
}
