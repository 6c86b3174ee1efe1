import type { Blow } from './growth.js';
import type { Setting } from './job.js';
import { Random } from './random.js';
import { type Field, FIELDS } from './rank/steps.js';

export const HOSTS = 3;
const SEATS_PER_HOST = 2;
export const SEATS = HOSTS * SEATS_PER_HOST;
export const PLANES = 2;

const WEIGHTS = { kill: 4, stop: 3, cut: 2, plane: 1, mismatch: 6, leave: 1, late: 1, abort: 1 };

export type Fault = keyof typeof WEIGHTS;
export const FAULTS = Object.keys(WEIGHTS) as Fault[];
export const NETWORK_FAULTS: readonly Fault[] = ['cut', 'plane'];

/** One job, and what happens to it. */
export interface Scenario {
  readonly run: number;
  readonly fault: Fault;
  /** Each rank's place in a lane. */
  readonly seats: readonly number[];
  readonly setting: Setting;
  readonly victim: number;
  readonly workSeed: number;
  /** When the victim deviates. For a fault from outside, when all fall idle if `idle` is set. */
  readonly step: number;
  readonly idle: boolean;
  /** Until a fault from outside strikes. */
  readonly delayMs: number;
  readonly field: Field;
  readonly plane: number;
  /** A rank that is killed while the others shrink. */
  readonly secondVictim: number | undefined;
  /** The calls use arrays from `comm.alloc`. */
  readonly alloc: boolean;
  /** The new group exits before the stopped or cut-off ranks come back and try to shrink. */
  readonly outlived: 'by exit' | 'by kill' | undefined;
  /** A rank that is killed while the victim is stopped, before the others shrink. */
  readonly bystander: number | undefined;
  /** The shrunk job admits a newcomer on the host of each of these ranks. */
  readonly joiners: readonly number[];
  readonly blow: Blow | undefined;
}

export const hostOf = (seat: number): number => Math.floor(seat / SEATS_PER_HOST);

export function drawScenario(seed: number, run: number, faults: readonly Fault[]): Scenario {
  const random = new Random(seed, run);
  const fault = random.pick(faults.flatMap((each) => Array<Fault>(WEIGHTS[each]).fill(each)));
  // A network fault needs ranks on two hosts.
  const least = NETWORK_FAULTS.includes(fault) ? SEATS_PER_HOST + 1 : 2;
  const everySeat = [...Array(SEATS).keys()];
  const size = least + random.below(everySeat.length - least + 1);
  const [victim, other] = random.shuffled([...Array(size).keys()]);
  const native = !random.oneIn(4);
  const away = fault === 'stop' || fault === 'cut';
  return {
    run,
    fault,
    seats: random.shuffled(everySeat).slice(0, size),
    setting: { native, sync: native && random.oneIn(2), tcp: random.oneIn(4) },
    victim,
    workSeed: random.below(2 ** 31),
    step: random.below(8),
    idle: random.oneIn(4),
    delayMs: random.below(50),
    field: random.pick(FIELDS),
    plane: random.below(PLANES),
    secondVictim: fault === 'kill' && size > 2 && random.oneIn(4) ? other : undefined,
    alloc: random.oneIn(2),
    outlived: away ? random.pick([undefined, 'by exit', 'by kill'] as const) : undefined,
    bystander: fault === 'stop' && size > 2 && random.oneIn(2) ? other : undefined,
    joiners: random.pick([[], [], [victim], [victim, other]]),
    blow: random.oneIn(3)
      ? undefined
      : {
          kind: random.pick(['kill', 'stop'] as const),
          victim: random.below(SEATS + 2),
          delayMs: 300 + random.below(200),
        },
  };
}
