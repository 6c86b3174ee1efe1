// What each rank must be told, worked out from the scenario alone.
import type { ThrownError } from './rank/scope.js';
import { callNumberAt, type Plan } from './rank/steps.js';
import { hostOf, type Scenario } from './scenario.js';

export const OFFENCES = ['hang', 'wrong result', 'wrong culprit', 'wrong recovery'] as const;

export class Offence extends Error {
  constructor(
    readonly kind: (typeof OFFENCES)[number],
    message: string,
  ) {
    super(message);
  }
}

const sideOf = ({ seats, victim }: Scenario, rank: number): boolean =>
  hostOf(seats[rank]) === hostOf(seats[victim]);

interface Expectation {
  readonly code: string;
  readonly ranks: readonly number[];
  /** Some of `ranks` are enough. */
  readonly anyOf?: boolean;
  readonly phrases: readonly string[];
}

function expectation(scenario: Scenario, plan: Plan, rank: number, pid: number): Expectation {
  const { fault, seats, victim, field, step, plane } = scenario;
  const call = callNumberAt(plan, step, seats.length);
  const remote = { code: 'HCCL_E_REMOTE', ranks: [victim] };
  switch (fault) {
    case 'kill':
      return { ...remote, phrases: [`pid ${pid}) died`] };
    case 'stop':
      return { ...remote, phrases: [`pid ${pid}) did not answer`] };
    case 'leave':
      return { ...remote, phrases: [`pid ${pid}) left`, `after call ${call - 1}`] };
    case 'abort':
      return {
        ...remote,
        ...(rank === victim && { code: 'HCCL_E_UNAVAIL' }),
        phrases: ['aborted'],
      };
    case 'late':
      return { code: 'HCCL_E_TIMEOUT', ranks: [victim], phrases: [`pid ${pid})`] };
    case 'plane':
      return { code: 'HCCL_E_NETWORK', ranks: [], phrases: [`failed on plane ${plane} `] };
    case 'cut': {
      const ranks = [...seats.keys()].filter((r) => sideOf(scenario, r) !== sideOf(scenario, rank));
      return { ...remote, ranks, anyOf: true, phrases: ['did not answer'] };
    }
    case 'mismatch': {
      const code = 'HCCL_E_PARA';
      if (field === 'refused') return { code, ranks: [victim], phrases: [`refused call ${call},`] };
      const ranks = seats.length === 2 ? [0, 1] : [victim];
      return { code, ranks, phrases: [`disagree on call ${call}`, `: ${field} is `] };
    }
  }
}

export function judgeError(
  scenario: Scenario,
  plan: Plan,
  rank: number,
  victimPid: number,
  error: ThrownError | undefined,
): void {
  if (error?.message.startsWith('Wrong result')) throw new Offence('wrong result', error.message);
  const expected = expectation(scenario, plan, rank, victimPid);
  const named = error?.ranks ?? [];
  const rightRanks = expected.anyOf
    ? named.length > 0 && named.every((each) => expected.ranks.includes(each))
    : String(named) === String(expected.ranks);
  const rightWords = expected.phrases.every((phrase) => error?.message.includes(phrase));
  if (error?.fatal && error.code === expected.code && rightRanks && rightWords) return;
  const [wanted, got] = [expected, error].map((each) => JSON.stringify(each));
  throw new Offence('wrong culprit', `Rank ${rank} should get ${wanted}, but got ${got}.`);
}

/** The ranks that `shrink` must bring together. None if no side has a majority. */
export function survivorsOf(scenario: Scenario): number[] {
  const { fault, seats, victim, secondVictim, bystander } = scenario;
  const ranks = [...seats.keys()].filter((rank) => rank !== bystander);
  const others = ranks.filter((rank) => rank !== victim);
  const majority = (side: number[]): boolean =>
    2 * side.length > ranks.length || (2 * side.length === ranks.length && side.includes(ranks[0]));
  if (fault === 'kill' || fault === 'leave') return others.filter((rank) => rank !== secondVictim);
  if (fault === 'stop') return majority(others) ? others : [];
  if (fault !== 'cut') return ranks;
  const sides = [true, false].map((side) => ranks.filter((r) => sideOf(scenario, r) === side));
  return sides.find(majority)!;
}

export function refused({ code, message }: ThrownError): void {
  if (code !== 'HCCL_E_UNAVAIL' || !/no majority|too late/.test(message)) throw new Error(message);
}
