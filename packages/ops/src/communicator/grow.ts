import {
  type CommunicatorHandle,
  type Growing,
  type GrowOptions,
  HcclError,
  type Phase,
} from '@hcomm/plugin-api';
import {
  checkKeys,
  checkSignal,
  checkTimeout,
  checkWhole,
  MAX_RANKS,
} from '@hcomm/plugin-api/internal';
import type { Context } from '../op-common/entry/context.js';
import { Deferred } from '../op-common/entry/deferred.js';
import { type Entry, invoke } from '../op-common/entry/invoke.js';
import type { CallOptions } from '../op-common/entry/options.js';
import { shareBytes } from '../op-common/entry/phases.js';

const OPTIONS = new Set(['size', 'timeoutMs', 'signal']);
/** Ranks give up together and harmlessly. This much later, one that is absent fails the call. */
const GRACE_MS = 5000;

interface Request {
  readonly options: GrowOptions;
  growing?: Growing<CommunicatorHandle>;
}

function startGrow(context: Context, request: Request, limits: CallOptions): unknown {
  const { handle, launcher, plans } = context;
  checkKeys('grow', request.options, OPTIONS);
  const { size, timeoutMs, signal } = request.options;
  if (size !== undefined) checkWhole('grow', 'size', size, 1, MAX_RANKS);
  checkTimeout('grow', 'timeoutMs', timeoutMs);
  checkSignal('grow', signal);
  if (!handle.grow || !launcher.collectiveInAsyncPhases)
    throw new HcclError('HCCL_E_NOT_SUPPORT', 'This hcomm plugin has no grow. Upgrade it.');
  const growing = (request.growing = handle.grow({ size, timeoutMs, signal }));
  let outcome: CommunicatorHandle | HcclError | null;
  function* phases(): Generator<Phase | Promise<unknown>, void> {
    let step = growing.next();
    while (!step.done) {
      const notes: Buffer[] = [];
      if ('then' in step.value) yield step.value;
      else yield* shareBytes(context, Buffer.from(step.value), notes);
      step = growing.next(notes);
    }
    outcome = step.value;
  }
  const pending = launcher.collectiveInAsyncPhases(
    plans.signature({ operator: 'grow', size }, handle.settings.algo?.toLowerCase()),
    phases(),
    { ...limits, timeoutMs: timeoutMs && timeoutMs + GRACE_MS },
  );
  return new Deferred(pending, () => {
    if (outcome && 'code' in outcome) throw outcome;
    return outcome;
  });
}

const entry: Entry<Request, CallOptions> = { name: 'grow', options: OPTIONS, start: startGrow };

export async function grow(
  comm: unknown,
  options: GrowOptions,
): Promise<CommunicatorHandle | null> {
  const request: Request = { options };
  const overdue = new AbortController();
  const signal = options?.signal instanceof EventTarget ? options.signal : undefined;
  let timer: NodeJS.Timeout | undefined;
  const startGrace = (): void => {
    timer = setTimeout(() => overdue.abort(signal!.reason), GRACE_MS);
  };
  if (signal?.aborted) startGrace();
  signal?.addEventListener('abort', startGrace);
  try {
    return await invoke(entry, comm, request, { signal: signal && overdue.signal });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', startGrace);
    request.growing?.return(null);
  }
}
