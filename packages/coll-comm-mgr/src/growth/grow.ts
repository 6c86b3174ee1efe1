// The members and newcomers meet as a new job would, and the members then commit to it in two
// rounds on the old communicator. A rank that has passed the first is *prepared*: it knows that all
// have the new one. A rank that has passed the second knows that all are prepared, and goes on. If
// the old communicator fails in between, its `shrink` decides: the growth stands if all who take
// part are prepared. So the old and the new communicator never both go on.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Growing, type GrowOptions, HcclError } from '@hcomm/plugin-api';
import { openRoot } from '../bootstrap/root-info.js';
import { runningMs } from '../common/clock.js';
import { type Failure, failureOf } from '../common/failure.js';
import { duration } from '../common/phrases.js';
import { withoutLost } from '../common/planes.js';
import type { Directory } from '../common/world.js';
import type { Config } from '../config-mgr/config.js';
import { ControlClient } from '../control/client.js';
import type { Admissions } from './admissions.js';
import type { Invitation } from './protocol.js';

const POLL_MS = 20;

export interface GrowthHost<Grown> {
  readonly directory: Directory;
  readonly config: Config;
  readonly admissions: Admissions;
  /** Throws if the old communicator has a successor, as after a `grow` that was queued before. */
  check(): void;
  warn(message: string): void;
  /** Resolves to the new communicator, once it is connected. */
  enter(invitation: Invitation, signal: AbortSignal): Promise<Grown>;
  discard(grown: Grown): void;
  /** From now on the old communicator answers for `grown`. */
  prepare(grown: Grown): void;
  commit(): void;
}

/** What a rank tells the others in a round. */
interface Note {
  readonly waiting?: readonly string[];
  readonly root?: Invitation['root'];
  readonly ready?: boolean;
  readonly failure?: Failure;
  readonly givesUp?: 'timeout' | 'signal';
}

type Step<Result> = Generator<Uint8Array | Promise<unknown>, Result, Uint8Array[]>;

function* awaited<T>(promise: Promise<T>): Step<T> {
  let value!: T;
  yield promise.then((result) => (value = result));
  return value;
}

/** One rank's part in one `grow`. All ranks take the same turns, since all see the same notes. */
export class Growth<Grown> {
  #began: number | undefined;
  #waiting = 0;
  #givenUp: HcclError | undefined;

  constructor(
    private readonly host: GrowthHost<Grown>,
    private readonly options: GrowOptions,
  ) {}

  *run(): Growing<Grown> {
    const { directory } = this.host;
    const { size } = this.options;
    this.host.check();
    const wanted = size === undefined ? Infinity : size - directory.size;
    for (;;) {
      const notes = yield* this.#share({ waiting: yield* awaited(this.#list()) });
      // The lowest rank that is in touch with a newcomer invites it.
      const inviters = new Map<string, number>();
      notes.forEach(({ waiting = [] }, rank) => {
        for (const id of waiting) if (!inviters.has(id)) inviters.set(id, rank);
      });
      this.#waiting = inviters.size;
      if (wanted <= 0 || (size === undefined && inviters.size === 0)) return null;
      if (!this.#givenUp && (size === undefined || inviters.size >= wanted)) {
        const grown = yield* this.#admit([...inviters].slice(0, wanted));
        if (grown) return grown;
      }
      if (this.#givenUp) return this.#givenUp;
      yield sleep(POLL_MS);
    }
  }

  async #list(): Promise<string[]> {
    const { directory, admissions, config } = this.host;
    const { rank, localRanks, worldRanks } = directory.spec;
    const present = worldRanks.map((_, each) => directory.member(each));
    const vacated = admissions.vacatedHosts(directory.world.members, present);
    if (rank !== localRanks[0] && !admissions.open) return [];
    return admissions.list(config, rank === 0 ? vacated : []);
  }

  *#admit(newcomers: readonly [id: string, inviter: number][]): Step<Grown | undefined> {
    const { host } = this;
    const { directory, admissions, config } = host;
    const { rank, name, lostPlanes } = directory.spec;
    const over = new AbortController();
    let entering: Promise<Grown | undefined> | undefined;
    let stage: 'connecting' | 'prepared' | 'committed' = 'connecting';
    try {
      const opened = yield* this.#share(yield* awaited(this.#openRoot(over.signal)));
      const failed = opened.find(({ failure }) => failure)?.failure;
      if (failed) this.#givenUp = new HcclError(failed.code, failed.message);
      if (this.#givenUp) return undefined;
      const invitation: Invitation = {
        type: 'invitation',
        root: opened.find(({ root }) => root)!.root!,
        rank,
        size: directory.size + newcomers.length,
        oldSize: directory.size,
        name: name.replace(/(\/shrunk)+$/, ''),
        lostPlanes,
        timeoutMs: Math.min(config.connectTimeoutMs, config.heartbeatTimeoutMs),
      };
      let own: Note = {};
      const fail = (error: unknown): undefined => void (own = { failure: failureOf(error) });
      newcomers.forEach(([id, inviter], index) => {
        if (inviter !== rank) return;
        const lost = (): void => fail(new HcclError('HCCL_E_REMOTE', 'A newcomer has ended.'));
        // It gives up first, and so learns what stood in its way.
        const place = { rank: directory.size + index, timeoutMs: 0.8 * invitation.timeoutMs };
        admissions.invite(id, { ...invitation, ...place }).then(lost, fail);
      });
      entering = host.enter(invitation, over.signal).then((grown) => {
        own = { ready: true, ...own };
        return grown;
      }, fail);

      for (let notes: Note[] = [{}]; !notes.every(({ ready }) => ready);) {
        yield own.ready ? sleep(1) : Promise.race([entering, sleep(POLL_MS)]);
        notes = yield* this.#share(own);
        const failure = notes.find((note) => note.failure)?.failure;
        if (failure && rank === 0) host.warn(`grow() starts over. ${failure.message}`);
        if (failure || this.#givenUp) return undefined;
      }
      const grown = (yield* awaited(entering))!;
      host.check();
      stage = 'prepared';
      host.prepare(grown);
      yield* this.#share({});
      stage = 'committed';
      host.commit();
      return grown;
    } finally {
      admissions.settle(stage === 'committed');
      over.abort();
      if (stage === 'connecting') void entering?.then((grown) => grown && host.discard(grown));
    }
  }

  /** The first rank that others can dial opens the bootstrap server. */
  async #openRoot(over: AbortSignal): Promise<Note> {
    const { directory, admissions, config } = this.host;
    const { rank, worldRanks, lostPlanes } = directory.spec;
    const members = worldRanks.map((_, each) => directory.member(each));
    const reachable = members.findIndex(({ outside, advertised }) => advertised ?? !outside);
    if (rank !== Math.max(reachable, 0)) return {};
    const { loopback, hosts, credentials } = admissions.point;
    const client = ControlClient.get();
    const id = client.newId();
    over.addEventListener('abort', () => client.post('cancel', id));
    try {
      const { addresses, chosePlanes } = members[rank];
      const first = addresses[withoutLost([...addresses.keys()], Number, lostPlanes)[0]];
      const place = { only: loopback ? hosts[0] : chosePlanes ? first : undefined, first };
      return { root: await openRoot(config, credentials.secret, place, id) };
    } catch (error) {
      return { failure: failureOf(error) };
    }
  }

  *#share(own: Note): Step<Note[]> {
    const { directory, config } = this.host;
    const { size, signal, timeoutMs = config.connectTimeoutMs } = this.options;
    const late = runningMs() - (this.#began ?? Infinity) > timeoutMs;
    const givesUp = signal?.aborted ? 'signal' : late ? 'timeout' : undefined;
    const texts = yield Buffer.from(JSON.stringify({ ...own, givesUp }));
    this.#began ??= runningMs();
    const notes = texts.map((text) => JSON.parse(Buffer.from(text).toString()) as Note);
    const quitter = notes.findIndex((note) => note.givesUp);
    if (quitter < 0) return notes;
    const count = size === undefined ? '' : ` of the ${size - directory.size} that it needs`;
    this.#givenUp =
      notes[quitter].givesUp === 'signal'
        ? new HcclError(
            'HCCL_E_UNAVAIL',
            `grow() was aborted by its signal on ${directory.describe(quitter)}.`,
            { cause: signal?.reason },
          )
        : new HcclError(
            'HCCL_E_TIMEOUT',
            `grow() did not end within ${duration(timeoutMs)}, with ${this.#waiting}${count} waiting to join. ` +
              'Start ranks with HCCL_JOIN=1, or raise `timeoutMs`. The communicator is still usable.',
          );
    return notes;
  }
}
