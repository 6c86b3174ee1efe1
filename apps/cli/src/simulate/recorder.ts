import type { SimulatedMessage, SimulatedStep } from '@hcomm/virtual';
import type { RankGraph } from '@hcomm/plugin-api';
import { formatSeconds } from '../figures.js';
import type { CallSpan, Message, StepSpan, Timeline, WaitSpan } from '../trace/timeline.js';

/** Steps and messages together. Perfetto opens a trace of this many with ease. */
const MAX_EVENTS = 500_000;
const US = 1e6;

interface Track {
  readonly steps: StepSpan[];
  readonly waits: WaitSpan[];
  end: number;
}

/** Collects the events of one simulated call into a timeline. */
export class Recorder {
  readonly #tracks: Track[][];
  readonly #messages: Message[] = [];
  #events = 0;
  /** Steps that start later are left out, and so are messages that arrive later. */
  #fullAt = Infinity;

  constructor(private readonly graph: RankGraph) {
    this.#tracks = Array.from({ length: graph.size }, () => []);
  }

  readonly onStep = ({ rank, thread, step, pass, start, end, waited }: SimulatedStep): void => {
    const track = (this.#tracks[rank][thread] ??= { steps: [], waits: [], end: 0 });
    track.end = end * US;
    if (start > this.#fullAt) return;
    track.steps.push({ step, pass, start: start * US, end: end * US });
    if (waited) track.waits.push({ peer: waited.peer, start: start * US, end: waited.until * US });
    this.#count(end);
  };

  readonly onMessage = ({ from, to, bytes }: SimulatedMessage): void => {
    if (this.#events >= MAX_EVENTS) return;
    const [sent, received] = [from, to].map((moment) => ({ ...moment, time: moment.time * US }));
    this.#messages.push({ from: sent, to: received, bytes });
    this.#count(to.time);
  };

  timeline(title: string, call: Pick<CallSpan, 'name' | 'details'>): Timeline {
    const idle: Track = { steps: [], waits: [], end: 0 };
    const hosts = new Map(this.graph.instances(0).map(([first], index) => [first, index]));
    const ranks = this.#tracks.map((tracks, rank) => ({
      rank,
      host: `host ${hosts.get(this.graph.ranksOf(0, rank)[0])}`,
      threads: Array.from({ length: tracks.length || 1 }, (_, index) => {
        const { steps, waits, end } = tracks[index] ?? idle;
        return { name: `thread ${index}`, calls: [{ ...call, start: 0, end }], steps, waits };
      }),
    }));
    const notes = ['The times are simulated.'];
    if (this.#fullAt < Infinity) {
      notes.push(`Steps and messages after ${formatSeconds(this.#fullAt)} are left out.`);
    }
    return { title, ranks, messages: this.#messages, notes };
  }

  #count(time: number): void {
    if (++this.#events === MAX_EVENTS) this.#fullAt = time;
  }
}
