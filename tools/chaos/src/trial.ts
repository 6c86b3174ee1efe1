import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './clock.js';
import { growUnderFire } from './growth.js';
import { judgeError, Offence, refused, survivorsOf } from './judge.js';
import type { Lane } from './lane.js';
import type { Puppet } from './puppet.js';
import type { Progress, Scope } from './rank/scope.js';
import { callNumberAt, type Plan } from './rank/steps.js';
import { type Fault, hostOf, NETWORK_FAULTS, type Scenario } from './scenario.js';

const HANG_MS = 120_000;
/** More than a job gets through before its fault strikes. */
const MANY_STEPS = 100_000;
const ENDINGS = { leave: 'destroy', abort: 'abort', late: 'idle' } as const;
const FROM_OUTSIDE: readonly Fault[] = ['kill', 'stop', ...NETWORK_FAULTS];

export interface Verdict {
  readonly scenario: Scenario;
  /** From the fault until the last rank had its error. */
  readonly detectionMs?: number;
  readonly offence?: { readonly kind: Offence['kind']; readonly message: string };
}

/** Runs one scenario: a job, its fault, the errors, the shrunk job and its growth. */
export async function runTrial(lane: Lane, scenario: Scenario): Promise<Verdict> {
  const trial = new Trial(lane, scenario);
  const over = new AbortController();
  const hang = sleep(HANG_MS, undefined, over).then(() => {
    const told = JSON.stringify([...trial.errors]);
    throw new Offence('hang', `Still ${trial.stage} after ${HANG_MS / 1000} s. Errors: ${told}`);
  });
  try {
    return { scenario, detectionMs: await Promise.race([trial.run(), hang]) };
  } catch (error) {
    const { message } = error as Error;
    const other = message.startsWith('Wrong result') ? 'wrong result' : 'wrong recovery';
    const offence =
      error instanceof Offence
        ? { kind: error.kind, message }
        : ({ kind: other, message: `While ${trial.stage}: ${message}` } as const);
    await lane.killAll();
    await lane.mend();
    return { scenario, offence };
  } finally {
    over.abort();
  }
}

class Trial {
  stage = 'starting';
  readonly errors = new Map<number, string | undefined>();
  #puppets: Puppet[] = [];
  readonly #plan: Plan;

  constructor(
    private readonly lane: Lane,
    private readonly scenario: Scenario,
  ) {
    const { fault, victim, field, step, idle, workSeed, alloc } = scenario;
    this.#plan = {
      seed: workSeed,
      alloc,
      steps: idle && FROM_OUTSIDE.includes(fault) ? step : MANY_STEPS,
      turningStep: step,
      mismatch: fault === 'mismatch' ? { rank: victim, field } : undefined,
      timeoutMs: fault === 'late' ? lane.limitMs : undefined,
    };
  }

  async run(): Promise<number> {
    const { lane, scenario } = this;
    const { fault, victim, bystander, outlived } = scenario;
    const puppets = (this.#puppets = await lane.startJob(scenario));

    this.stage = 'waiting for the errors';
    const working = puppets.map((_, rank) => this.#work(rank));
    // Some are awaited only later, when they may have failed already.
    void Promise.allSettled(working);
    const ending = working[victim].catch(() => undefined);
    const struckAt = FROM_OUTSIDE.includes(fault) ? await this.#strike() : undefined;
    const absent = ['kill', 'stop', 'leave'].includes(fault) ? victim : undefined;
    const told = [...puppets.keys()].filter((rank) => rank !== absent);
    const progress = new Map(
      await Promise.all(told.map(async (rank) => [rank, await working[rank]] as const)),
    );
    for (const [rank, { error }] of progress) {
      judgeError(scenario, this.#plan, rank, puppets[victim].pid, error);
    }

    this.stage = 'shrinking';
    const killed = fault === 'kill' ? [victim, scenario.secondVictim] : [bystander];
    if (bystander !== undefined) await puppets[bystander].kill();
    await this.#recover(new Map([...progress].filter(([rank]) => rank !== bystander)));

    this.stage = 'coming back';
    const survivors = survivorsOf(scenario);
    if (outlived) {
      killed.push(...survivors);
      const ending = outlived === 'by exit' ? 'end' : 'kill';
      await Promise.all(survivors.map((rank) => puppets[rank][ending]()));
    }
    if (fault === 'cut') await lane.mend();
    if (fault === 'stop') puppets[victim].signal('SIGCONT');
    const victimsEnd = await ending;
    if (fault === 'stop')
      judgeError(scenario, this.#plan, victim, puppets[victim].pid, victimsEnd?.error);
    if ((fault === 'stop' || fault === 'cut') && survivors.length > 0) {
      const late = puppets.filter((_, rank) => !survivors.includes(rank) && rank !== bystander);
      await Promise.all(
        late.map(async (each) => refused(await each.errorOf((scope) => scope.shrink()))),
      );
    }

    let living = puppets.filter((_, rank) => !killed.includes(rank));
    if (!outlived && survivors.length > 0 && scenario.joiners.length > 0) {
      this.stage = 'growing';
      const members = survivors.map((rank) => puppets[rank]);
      living = [
        ...living.filter((each) => !members.includes(each)),
        ...(await this.#grow(members)),
      ];
    }

    this.stage = 'destroying';
    await Promise.all(living.map((puppet) => puppet.run((scope) => scope.destroyAll())));
    if (fault === 'plane') await lane.mend();

    const reports = [...progress.values()];
    const turns = reports.flatMap(({ turnedAt }) => turnedAt ?? []);
    const began = struckAt ?? (fault === 'late' ? Math.min(...turns) : victimsEnd!.turnedAt!);
    return Math.max(...reports.map(({ error }) => error!.at)) - began;
  }

  async #grow(members: readonly Puppet[]): Promise<Puppet[]> {
    const { joiners, blow } = this.scenario;
    const newcomers = await this.lane.startNewcomers(this.scenario);
    // A member may be lost only if a majority is left.
    const spared = members.length < { kill: 2, stop: 3 }[blow?.kind ?? 'kill'] ? members.length : 0;
    const candidates = members.length + joiners.length - spared;
    const aimed = blow && { ...blow, victim: spared + (blow.victim % candidates) };
    return growUnderFire(members, newcomers, this.lane.rootInfo, aimed);
  }

  async #work(rank: number): Promise<Progress> {
    const { fault, victim, step } = this.scenario;
    const ending = rank === victim ? ENDINGS[fault as keyof typeof ENDINGS] : undefined;
    const plan = ending ? { ...this.#plan, steps: step } : this.#plan;
    const work = (
      scope: Scope,
      ...args: Parameters<Scope['workUntilFailure']>
    ): Promise<Progress> => scope.workUntilFailure(...args);
    const progress = await this.#puppets[rank].run(work, plan, ending ?? 'idle');
    this.errors.set(rank, progress.error?.message);
    return progress;
  }

  /** Returns when it struck. */
  async #strike(): Promise<number> {
    const { fault, victim, seats, plane, delayMs } = this.scenario;
    const { cluster } = this.lane;
    await sleep(delayMs);
    if (fault === 'cut') await cluster!.hosts[hostOf(seats[victim])].cut();
    if (fault === 'plane') await cluster!.cutPlane(plane);
    const struckAt = now();
    if (fault === 'stop') this.#puppets[victim].signal('SIGSTOP');
    if (fault === 'kill') await this.#puppets[victim].kill();
    return struckAt;
  }

  async #recover(progress: ReadonlyMap<number, Progress>): Promise<void> {
    const { fault, step, seats, secondVictim, delayMs, workSeed, alloc } = this.scenario;
    const bound =
      fault === 'mismatch' ? callNumberAt(this.#plan, step, seats.length) - 1 : Infinity;
    const survivors = survivorsOf(this.scenario);
    const least = (ranks: number[]): number =>
      Math.min(bound, ...ranks.map((rank) => progress.get(rank)!.finished));
    const recover = async (rank: number): Promise<void> => {
      const puppet = this.#puppets[rank];
      if (rank === secondVictim) {
        puppet.run((scope) => scope.shrink()).catch(() => undefined);
        return void (await sleep(delayMs).then(() => puppet.kill()));
      }
      if (!survivors.includes(rank))
        return refused(await puppet.errorOf((scope) => scope.shrink()));
      const first = await puppet.run((scope) => scope.shrink());
      let { parentRanks } = first;
      if (secondVictim !== undefined && parentRanks.includes(secondVictim)) {
        // It died too late to be left out, so the new communicator fails in its turn.
        await puppet.errorOf(({ idle }) => idle());
        const second = await puppet.run((scope) => scope.shrink());
        parentRanks = second.parentRanks.map((each) => first.parentRanks[each]);
      }
      const [lowest, highest] = [least([...progress.keys()]), least(survivors)];
      const commonCalls = secondVictim === undefined ? [highest] : [lowest, highest];
      if (
        String(parentRanks) !== String(survivors) ||
        !commonCalls.includes(first.lastCommonCall)
      ) {
        const wanted = `ranks ${String(survivors)} after call ${highest}`;
        throw new Error(`Rank ${rank} should get ${wanted}, but got ${JSON.stringify(first)}.`);
      }
      await puppet.run(({ work }, plan) => work(plan), { seed: workSeed + 1, steps: 4, alloc });
    };
    await Promise.all([...progress.keys()].map(recover));
  }
}
