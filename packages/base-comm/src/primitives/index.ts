import { addon } from '../common/addon.js';
import type { Executor } from '../common/channel-handle.js';
import type { CommEngine, EngineOptions } from './comm-engine.js';
import { CpuEngine } from './cpu-ts/cpu-engine.js';
import { NativeEngine } from './native/native-engine.js';

export type {
  CallLog,
  CommEngine,
  EngineOptions,
  Fault,
  Launch,
  LoadedMicrocode,
  LoadedProgram,
  Mismatch,
  InlineBudget,
  ProgramTable,
  Thread,
} from './comm-engine.js';

export { receiveBuffer } from './receive-buffer.js';
export { type ThreadEvent, ThreadTrace } from './trace.js';

export function createEngine({
  executor,
  abortFlag,
  oversubscribed = false,
  betweenThreads = false,
}: EngineOptions): CommEngine {
  if (executor === 'typescript') return new CpuEngine(betweenThreads, oversubscribed);
  return new NativeEngine(abortFlag ?? new Int32Array(new SharedArrayBuffer(4)), oversubscribed);
}

/** From any thread. A native engine then stops even while its own thread is blocked. */
export function raiseAbortFlag(executor: Executor, abortFlag: Int32Array): void {
  Atomics.store(abortFlag, 0, 1);
  if (executor === 'native') addon().wakeAll();
}
