import { type Engine, HcclError, type Program } from '@hcomm/plugin-api';
import type { Call } from '../op-common/call.js';
import { isExchange, kernelFor } from '../op-common/ccu/built-in.js';
import type { Context } from '../op-common/entry/context.js';

/** The engine that would run a call on this rank. */
export interface EngineChoice {
  /** `'AIV'` also stands for a call that the selector may hand to AICPU_TS when it is large or stalls. */
  readonly engine: Engine;
  /** Why that engine, in words. */
  readonly whyEngine: string;
  /** On the CCU: the disassembly of the kernel or of the straight-line microcode. */
  readonly microcode?: string;
}

/** The engine that would run a call on this rank now. `asked` is the call's option. */
export function explainEngine(
  context: Context,
  call: Call,
  program: Program,
  asked: Engine | undefined,
): EngineChoice {
  const { ccu, handle, rank } = context;
  const wanted = asked ?? handle.engine;
  if (handle.engine === 'CPU_TS') {
    return { engine: 'CPU_TS', whyEngine: 'the communicator was made without the addon' };
  }
  if (wanted === 'CPU_TS') {
    const message =
      'explain: CPU_TS is fixed when a communicator is made. Pass the engine to init().';
    throw new HcclError('HCCL_E_NOT_SUPPORT', message);
  }
  const asking = `${asked ? 'the engine option' : 'the communicator'} asks for`;
  const unforced: EngineChoice = {
    engine: 'AIV',
    whyEngine: 'it starts on the calling thread, and moves to AICPU_TS if it is large or stalls',
  };
  if (wanted === undefined && !(ccu && isExchange(call.operator))) return unforced;
  if (wanted !== undefined && wanted !== 'CCU')
    return { engine: wanted, whyEngine: `${asking} it` };
  if (!ccu) return { engine: 'AICPU_TS', whyEngine: `${asking} the CCU, but the plugin has none` };

  const decision = context.decide(call);
  const kernel = kernelFor(decision, rank);
  const { listing, shortage } = kernel
    ? context.kernels.preview(kernel)
    : ccu.preview(program, context.loadedForCcu({ ...call, op: decision.call.op }));
  if (wanted === undefined) {
    if (!kernel) return unforced;
    if (shortage) return { ...unforced, whyEngine: `${shortage}, so ${unforced.whyEngine}` };
    return { engine: 'CCU', whyEngine: 'one kernel serves all counts', microcode: listing };
  }
  if (shortage) return { engine: 'AICPU_TS', whyEngine: `${asking} the CCU, but ${shortage}` };
  const form = kernel
    ? `it runs the kernel ${kernel.kernel.name}`
    : `it has no kernel for ${decision.algorithm.name} here, so the plan runs as straight-line microcode`;
  return { engine: 'CCU', whyEngine: `${asking} it, and ${form}`, microcode: listing };
}
