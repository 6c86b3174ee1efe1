import {
  type CcuPreview,
  type CommunicatorCcu,
  ELEMENT_BYTES,
  type Engine,
  HcclError,
  type LoadedKernel,
  type Signature,
} from '@hcomm/plugin-api';
import { memo } from '../common/memo.js';
import type { Context } from '../op-common/entry/context.js';
import { chooseEngine, type Microcode } from '../op-common/entry/engine.js';
import type { BuiltInCall } from '../op-common/entry/plan-cache.js';
import { Prepared } from '../op-common/entry/prepared.js';
import { argumentsOf, type ExchangeKernel, exchangeKernel } from './kernel.js';

const ANY_COUNTS = { key: 'any counts' };

type KernelLookup =
  | { readonly kind: 'loaded'; readonly loaded: LoadedKernel }
  | { readonly kind: 'overQuota'; readonly reason: string };

/** A kernel on one communicator. It is compiled once, also if it then finds no room. */
class KernelSlot implements Microcode {
  readonly kernel: string;
  lookup: KernelLookup | undefined;

  constructor(readonly source: ExchangeKernel) {
    this.kernel = source.name;
  }

  shortage(ccu: CommunicatorCcu): string | undefined {
    try {
      this.lookup ??= { kind: 'loaded', loaded: ccu.load(this.source) };
    } catch (error) {
      if (!(error instanceof HcclError) || error.code !== 'HCCL_E_UNAVAIL' || error.fatal)
        throw error;
      const reason = typeof error.cause === 'string' ? error.cause : error.message;
      this.lookup = { kind: 'overQuota', reason };
    }
    return this.lookup.kind === 'overQuota' ? this.lookup.reason : undefined;
  }

  /** As `CommunicatorCcu.preview`, but it knows what earlier calls have loaded or given up. */
  preview(ccu: CommunicatorCcu): CcuPreview {
    const { lookup } = this;
    if (!lookup) return ccu.preview(this.source);
    if (lookup.kind === 'overQuota') return { listing: '', shortage: lookup.reason };
    return { listing: lookup.loaded.disassemble(), shortage: undefined };
  }
}

/** Each communicator's kernels, by algorithm and type. */
const kernels = new WeakMap<CommunicatorCcu, Map<string, KernelSlot>>();

/** What the calls that differ only in their counts share. */
interface Family {
  readonly algorithm: string;
  readonly slot: KernelSlot | undefined;
  /** That of the latest call, which is the next one's too unless all ranks share the counts. */
  signature?: Signature;
}

/** The selector never sees an AlltoAllV's counts, so the plan of one call stands for its family. */
const families = new WeakMap<Prepared, Family>();

export function familyOf(
  { ccu, plans, size, rank }: Context,
  call: BuiltInCall,
): Family | undefined {
  if (!ccu) return undefined;
  const sample = plans.prepare(call, undefined, ANY_COUNTS);
  return memo(families, sample, () => {
    const { algorithm } = sample;
    const source = exchangeKernel(algorithm, call.dtype, size, rank);
    const known = memo(kernels, ccu, () => new Map<string, KernelSlot>());
    const slot = source && memo(known, `${algorithm} ${call.dtype}`, () => new KernelSlot(source));
    return { algorithm, slot };
  });
}

/** As `PlanCache.prepare`, but it prefers the kernel. */
export function prepareExchange(
  context: Context,
  call: BuiltInCall,
  counts: string,
  asked: Engine | undefined,
): Prepared {
  const { plans, ccu } = context;
  const family = familyOf(context, call);
  const slot = family?.slot;
  const onCcu = slot && chooseEngine(context, asked, slot).engine === 'CCU';
  if (slot?.lookup?.kind === 'overQuota') {
    return plans.prepare(call, counts, { load: (program) => ccu!.loadFallback(program) });
  }
  if (!onCcu) return plans.prepare(call, counts);

  const { operator, dtype, send, recv } = call;
  if (family.signature?.fields.counts !== counts) {
    family.signature = plans.signature({ operator, dtype, counts }, family.algorithm);
  }
  let count = 0;
  for (let i = 0; i < send!.counts.length; i++) count += send!.counts[i] + recv!.counts[i];
  const executable = slot.lookup!.loaded.withArguments(
    argumentsOf(call),
    count * ELEMENT_BYTES[dtype],
  );
  return new Prepared(family.signature, () => executable);
}
