// Text here is latin1, one character a byte, so that any encoding passes through unchanged.
import type { Writable } from 'node:stream';

/** An unfinished line, such as a prompt, shows after this long. Until then its end may follow. */
const SHOW_AFTER_MS = 50;
/** In a file or a pipe, other lines wait this long for the end of one that shows. */
const HOLD_MS = 1000;
/** A longer line is cut here, so that endless output without a line end cannot fill memory. */
export const MAX_LINE_BYTES = 16 * 1024 * 1024;

/* eslint-disable no-control-regex -- a terminal's controls */
/** Back to the first column, and perhaps erasing the line. A progress bar starts with it. */
const RETURN = /(?:\r(?!\n)|\x1b\[[01]?G)(?:\x1b\[[02]?[JK])*/g;
/* eslint-enable no-control-regex */
const LINE_START = new RegExp(`\\n(?!$)|${RETURN.source}`, 'g');
const ERASE_LINE = '\r\x1b[K';

/** One stream of one rank. */
export class Source {
  /** What has not been written yet. */
  pending = '';
  /** What has been written of its unfinished line. */
  shown = '';
  /** That is a progress bar, which was erased to make room. */
  erased = false;
  timer: NodeJS.Timeout | undefined;

  constructor(
    readonly target: Writable,
    /** Without one, nothing at all is added to its bytes. */
    readonly label: string,
  ) {}
}

/** A terminal, file or pipe that several sources write to, and the one line that is open on it. */
export class Screen {
  #open: { readonly source: Source; since: number; readonly isBar: boolean } | undefined;

  constructor(private readonly isTerminal: boolean) {}

  write(source: Source, text: string): void {
    source.pending += text;
    if (text.includes('\n')) this.#flush(source, source.pending.lastIndexOf('\n') + 1);
    else if (this.#open?.source === source) this.#flush(source);
    else this.#flushSoon(source);
  }

  /** A labelled source gets the line end that it lacks. */
  end(source: Source): void {
    const line = source.pending || source.shown;
    if (source.label && line !== '' && !line.endsWith('\n')) source.pending += '\n';
    this.#flush(source);
  }

  /** Writes what still waits for another source's line. */
  force(source: Source): void {
    clearTimeout(source.timer);
    this.#show(source, source.pending.length);
  }

  #flush(source: Source, length = source.pending.length): void {
    const open = this.#open;
    // While the reader is behind, ranks are not read, so the line's end cannot come.
    if (open && source.target.writableNeedDrain) open.since = performance.now();
    const isTaken = open && open.source !== source && !open.isBar && !this.isTerminal;
    if (!isTaken || performance.now() - open.since > HOLD_MS || length > MAX_LINE_BYTES) {
      clearTimeout(source.timer);
      source.timer = undefined;
      this.#show(source, length);
    }
    if (source.pending !== '') this.#flushSoon(source);
  }

  #flushSoon(source: Source): void {
    source.timer ??= setTimeout(() => {
      source.timer = undefined;
      this.#flush(source);
    }, SHOW_AFTER_MS);
  }

  #show(source: Source, length: number): void {
    if (length === 0) return;
    const text = source.pending.slice(0, length);
    source.pending = source.pending.slice(length);
    source.target.write(source.label ? this.#labelled(source, text) : text, 'latin1');

    const lineStart = text.lastIndexOf('\n') + 1;
    const goesOn = this.#open?.source === source && lineStart === 0 ? this.#open : undefined;
    const line = lineStart > 0 ? text.slice(lineStart) : source.shown + text;
    const isBar = line.search(RETURN) >= 0;
    source.shown = isBar ? lastState(line) : line.slice(-MAX_LINE_BYTES);
    source.erased = false;
    this.#open =
      line === '' ? undefined : { source, isBar, since: goesOn?.since ?? performance.now() };
  }

  /** A line that another has interrupted is written again, so that it still appears whole. */
  #labelled(source: Source, text: string): string {
    const { label, shown, erased } = source;
    const open = this.#open;
    if (open?.source === source) return text.replace(LINE_START, `$&${label}`);
    const whole = shown !== '' && !erased && text.startsWith('\n') ? text.slice(1) : shown + text;
    if (open) open.source.erased = open.isBar && this.isTerminal;
    const room = !open ? '' : open.source.erased ? ERASE_LINE : '\n';
    return room + (whole && label + whole.replace(LINE_START, `$&${label}`));
  }
}

/** A progress bar without its earlier states. */
function lastState(line: string): string {
  const starts = [...line.matchAll(RETURN)].filter(
    (each) => each.index + each[0].length < line.length,
  );
  return line.slice(starts.at(-1)?.index ?? 0);
}
