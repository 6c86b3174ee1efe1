import type { InlineBudget, Launch } from '@hcomm/base-comm/internal';
import {
  type Executable,
  HcclError,
  type Launcher,
  type LaunchOptions,
  type LaunchTable,
  type Pending,
  type Phase,
  type Program,
  type Signature,
  type Stage,
  type TypedArray,
} from '@hcomm/plugin-api';
import { CcuAccess, type CcuHost } from '../ccu/ccu-access.js';
import type { Directory } from '../common/world.js';
import type { FlightRecorder } from '../dfx/flight-recorder.js';
import type { TransferWait } from '../dfx/waits.js';
import type { Runnable } from '../resource-mgr/resources.js';
import type { BufferedSends } from './buffered-sends.js';
import { Call, type CallHost } from './call.js';
import { CollectiveQueue, interruption, whenSettled } from './collectives.js';
import { ASYNC_BUDGETS, chooseBudget, yieldIfDue } from './engine-choice.js';
import { CollectiveTable } from './launch-table.js';
import { SelfTransfers } from './self-transfers.js';

export interface LauncherHost extends CallHost, CcuHost {
  readonly directory: Directory;
  readonly sends: BufferedSends;
  /** Every channel moves while this thread is blocked. */
  readonly canBlock: boolean;
  readonly logCall: ((subject: string, signature: Signature) => void) | undefined;
  /** Throws the failure that the abort flag stands for. */
  throwFailure(): never;
}

export interface Transfer extends Executable {
  readonly subject: TransferWait;
  /** Missing for a transfer with oneself. */
  readonly program: Runnable | undefined;
  /** Counts the transfers of this lane and peer. */
  readonly sequence: Sequence;
}

interface Sequence {
  next: number;
  /** Resolves when the last send that waits for its data, or behind one, has started. */
  held?: Promise<unknown>;
}

/** Numbers a communicator's calls, keeps them in order and gives them to an engine. */
export class CallLauncher implements Launcher {
  readonly ccu: CcuAccess;
  readonly #recorder: FlightRecorder;
  readonly #collectives: CollectiveQueue;
  readonly #self: SelfTransfers;
  readonly #sequences = new Map<string, Sequence>();
  readonly #threadMates: readonly number[];
  readonly #collectiveBudget: InlineBudget;
  readonly #canAlwaysBlock: boolean;
  /** Calls that cannot go on unless the event loop turns. */
  onEventLoop = 0;

  constructor(readonly host: LauncherHost) {
    const { directory, recorder } = host;
    const { rank, worldRanks } = directory.spec;
    const { thread } = directory.member(rank);
    this.ccu = new CcuAccess(host, () => this.checkAlive());
    this.#recorder = recorder;
    this.#collectives = new CollectiveQueue(host, recorder);
    this.#self = new SelfTransfers(host);
    this.#threadMates = [...worldRanks.keys()].filter(
      (r) => r !== rank && directory.member(r).thread === thread,
    );
    this.#canAlwaysBlock = host.canBlock && this.#threadMates.length === 0;
    this.#collectiveBudget =
      ASYNC_BUDGETS[this.#threadMates.length > 0 ? 'sameThread' : 'collective'];
  }

  load(program: Program): Executable {
    this.checkAlive();
    return this.host.resources.bind(program, 'collective');
  }

  loadSequence(stages: readonly Stage[]): Executable {
    this.checkAlive();
    return this.host.resources.bindSequence(stages);
  }

  loadTransfer(program: Program): Transfer {
    this.checkAlive();
    const [[task]] = program.steps;
    const peer = task.kind === 'fold' ? task.operands[0] : 'peer' in task && task.peer;
    if (typeof peer !== 'number') throw new HcclError('HCCL_E_PARA', 'A transfer needs a peer.');
    const lane = task.kind === 'send' ? 'send' : 'recv';
    const sequence = this.#sequences.get(`${lane} ${peer}`) ?? { next: 1 };
    this.#sequences.set(`${lane} ${peer}`, sequence);
    const bound =
      peer === this.host.directory.spec.rank
        ? undefined
        : this.host.resources.bind(program, lane, peer);
    return { subject: { lane, peer }, program: bound, sequence, release: () => bound?.release() };
  }

  collective(
    signature: Signature,
    executable: Executable,
    input: TypedArray,
    output: TypedArray,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending | undefined {
    const recorder = this.#recorder;
    if (this.#collectives.holding || recorder.started >= recorder.lastAllowed) {
      return this.collectiveInPhases(
        signature,
        [{ executable, input, output }].values(),
        options,
        blocking,
      );
    }
    const number = this.#number(signature, options);
    const program = executable as Executable & Runnable;
    const launch = this.#launch(program, number, recorder.chain, input, output, options, blocking);
    if (launch === undefined) {
      recorder.finished = number;
      return blocking ? undefined : yieldIfDue(program.bytes);
    }
    return this.#track(signature, options, launch);
  }

  /** None for a launcher that is wrapped or traced, which must see every call. */
  static createTable(
    launcher: Launcher,
    options: LaunchOptions,
    blocking: boolean,
  ): LaunchTable | undefined {
    if (!(#recorder in launcher) || launcher.collective !== CallLauncher.prototype.collective)
      return undefined;
    const { host } = launcher;
    const { engine = host.engine, timeoutMs = host.execTimeoutMs } = options;
    if (host.logCall || engine === 'CCU') return undefined;
    const programs = host.resources.thread('collective').createTable?.<Pending>(host.recorder.log);
    if (!programs) return undefined;
    return new CollectiveTable(launcher, programs, {
      blocking,
      budgetFor: (bytes) =>
        chooseBudget(engine, bytes, blocking ? timeoutMs : undefined, launcher.#collectiveBudget),
      track: (signature, launch) => launcher.#track(signature, options, launch),
    });
  }

  /** For the latest collective. */
  #track(signature: Signature, options: LaunchOptions, launch: Launch): Call {
    const number = this.#recorder.started;
    const call = new Call(this.host, number, signature, options);
    this.#collectives.track(call, number, launch);
    return call;
  }

  collectiveInPhases(
    signature: Signature,
    phases: Iterator<Phase, unknown>,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending {
    const number = this.#number(signature, options);
    const call = new Call(this.host, number, signature, options);
    if (number > this.#recorder.lastAllowed) {
      call.awaitVerdict({ kind: 'afterDeparture' });
      return call;
    }
    const check = this.#recorder.chain;
    this.#collectives.defer(call, number, {
      phases,
      launch: ({ executable, input, output }) =>
        this.#launch(
          executable as Executable & Runnable,
          number,
          check,
          input,
          output,
          options,
          blocking,
        ),
    });
    return call;
  }

  collectiveInAsyncPhases(
    signature: Signature,
    phases: Iterator<Phase | Promise<unknown>, unknown>,
    options: LaunchOptions,
  ): Pending {
    const call = this.collectiveInPhases(signature, phases as Iterator<Phase>, options, false);
    this.onEventLoop++;
    const ended = call.promise().finally(() => this.onEventLoop--);
    return { promise: () => ended, wait: never, setAwaited: (is) => call.setAwaited?.(is) };
  }

  sendWhen(
    ready: Promise<unknown>,
    signature: Signature,
    executable: Executable,
    data: TypedArray,
    options: LaunchOptions,
  ): Pending {
    const { sequence } = executable as Transfer;
    this.#admit(options);
    let call: Pending | undefined;
    let awaited = true;
    const start = (): Promise<void> | undefined => {
      this.onEventLoop--;
      const last = sequence.held;
      sequence.held = undefined;
      try {
        call = this.transfer(signature, executable, data, options, false);
      } finally {
        if (last !== held) sequence.held = last;
      }
      const ending = call?.promise();
      call?.setAwaited?.(awaited);
      return ending;
    };
    const checked = ready.catch((cause) => this.host.giveUp(interruption('A send', cause)));
    const turn = Promise.all([sequence.held, checked]);
    const ended = turn.then(start);
    const held = (sequence.held = turn.then());
    this.onEventLoop++;
    return {
      promise: () => ended,
      wait: never,
      setAwaited: (is) => call?.setAwaited?.(is) ?? (awaited = is),
    };
  }

  transfer(
    signature: Signature,
    executable: Executable,
    data: TypedArray,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending | undefined {
    const { subject, program, sequence } = executable as Transfer;
    if (sequence.held) return this.sendWhen(sequence.held, signature, executable, data, options);
    const { lane, peer } = subject;
    this.#admit(options);
    this.host.logCall?.(`${lane} with rank ${peer}`, signature);
    if (!program) return this.#transferWithSelf(signature, subject, data, options, blocking);
    if (lane === 'send') this.#recorder.recordTransfer(signature);
    if (lane === 'send' && this.#recorder.departed[peer] === 1) {
      const call = new Call(this.host, subject, signature, options);
      call.awaitVerdict({ kind: 'closed', subject, peer });
      return call;
    }

    const asyncBudget = ASYNC_BUDGETS[this.#threadMates.includes(peer) ? 'sameThread' : 'transfer'];
    const launch = this.#launch(
      program,
      sequence.next++,
      signature.hash,
      data,
      data,
      options,
      blocking,
      asyncBudget,
    );
    if (launch === undefined) return blocking ? undefined : yieldIfDue(program.bytes);
    const call = new Call(this.host, subject, signature, options);
    if (lane === 'send') this.host.sends.track(peer, call, launch, data.byteLength);
    whenSettled(launch, () => {
      if (launch.fault?.kind === 'mismatch') this.#recorder.recordTransfer(signature);
      if (call.launchEnded(launch.fault)) call.settle();
    });
    return call;
  }

  refuse(reason: string): void {
    const recorder = this.#recorder;
    if (recorder.abortFlag[0] !== 0) return;
    const upToDate = recorder.finished === recorder.started;
    const number = recorder.recordRefusal(reason);
    if (upToDate) recorder.finished = number;
  }

  checkAlive(): void {
    if (this.#recorder.abortFlag[0] !== 0) this.host.throwFailure();
  }

  checkBlocking(peer?: number): void {
    if (!this.#canAlwaysBlock) this.#checkMates(peer);
    if (this.onEventLoop === 0) return;
    this.checkAlive();
    throw cannotBlock('an earlier call on device memory needs the event loop');
  }

  #checkMates(peer: number | undefined): void {
    const mates = this.#threadMates;
    const mate = peer === undefined ? mates.at(0) : mates.find((rank) => rank === peer);
    const { canBlock } = this.host;
    if (canBlock && mate === undefined) return;
    this.checkAlive();
    throw cannotBlock(
      !canBlock
        ? 'this communicator uses the CPU_TS engine (HCCL_NATIVE=0, no addon, or by choice), which can block only if all ranks are worker threads of one process and share memory'
        : `rank ${mate} lives on this thread too, and could not make its call`,
    );
  }

  close(): void {
    this.#collectives.clear();
    this.#self.clear();
    this.ccu.close();
  }

  #admit({ signal }: LaunchOptions): void {
    if (signal?.aborted) this.host.abort(signal.reason);
    this.checkAlive();
  }

  #number(signature: Signature, options: LaunchOptions): number {
    this.#admit(options);
    const number = this.#recorder.recordCall(signature);
    this.host.logCall?.(`call ${number}`, signature);
    return number;
  }

  #launch(
    program: Runnable,
    call: number,
    check: number,
    input: TypedArray,
    output: TypedArray,
    { engine = this.host.engine, timeoutMs = this.host.execTimeoutMs }: LaunchOptions,
    blocking: boolean,
    asyncBudget = this.#collectiveBudget,
  ): Launch | undefined {
    const runnable = engine === 'CCU' ? this.ccu.runnableOf(program) : program;
    // What the CCU has no room for runs on AICPU_TS.
    if (!runnable) return program.launch(call, check, input, output, undefined);
    const budget = chooseBudget(
      engine,
      program.bytes,
      blocking ? timeoutMs : undefined,
      asyncBudget,
    );
    return runnable.launch(call, check, input, output, budget);
  }

  #transferWithSelf(
    signature: Signature,
    subject: TransferWait,
    data: TypedArray,
    options: LaunchOptions,
    blocking: boolean,
  ): Pending | undefined {
    if (subject.lane === 'send') {
      this.#self.send(signature, data);
      this.checkAlive();
      return undefined;
    }
    if (blocking && !this.#self.ready) throw cannotBlock('this rank has not sent to itself yet');
    const call = new Call(this.host, subject, signature, options);
    this.#self.receive(signature, data, call);
    return call;
  }
}

function never(): never {
  throw cannotBlock('it needs the event loop');
}

function cannotBlock(reason: string): HcclError {
  return new HcclError(
    'HCCL_E_NOT_SUPPORT',
    `A Sync call would wait for ever: ${reason}. Use the async form.`,
  );
}
