import type { CommChannel, CommEndpoint } from '@hcomm/base-comm';
import {
  type CommunicatorHandle,
  HcclError,
  OUTPUT,
  recv,
  ScheduleBuilder,
  send,
  type Slice,
  slice,
  type WaitOptions,
} from '@hcomm/plugin-api';
import { checkKeys, expected } from '@hcomm/plugin-api/internal';
import { listeningAt } from '../common/member.js';
import { withoutLost } from '../common/planes.js';
import { planeAddressesIn } from '../resource-mgr/links.js';
import { type CommResources, RankResources } from '../resource-mgr/rank-resources.js';
import { CallLauncher } from './launcher.js';
import { loadProgram } from './load-program.js';
import type { Runtime } from './runtime.js';

/** Room for the routes of 24 planes. */
const DESCRIPTOR_BYTES = 4096;

/**
 * Collective. Gives this rank Threads, channels and memory by rank, to drive L3's primitives on.
 * Each call gives a set of its own. Await it before the communicator's next collective.
 */
export async function acquireResources(
  comm: CommunicatorHandle,
  options: WaitOptions = {},
): Promise<CommResources> {
  const call = 'acquireResources';
  if (!(comm?.launcher instanceof CallLauncher)) {
    expected(call, 'the communicator', comm, 'what createCommunicator() gave');
  }
  checkKeys(call, options, new Set(['timeoutMs', 'signal']));
  const runtime = comm.launcher.host as Runtime;
  const { closing } = runtime.resources;
  const end = (): void => resources.end(runtime.error!);
  const onChannel = (channel: CommChannel): void =>
    void resources.answer(channel).catch(() => channel.destroy());

  const endpoint = await listen(comm, runtime, onChannel).catch((error: unknown) => {
    comm.abort(error);
    throw error;
  });
  const resources = new RankResources(comm.rank, endpoint, runtime.execTimeoutMs, () =>
    closing.delete(end),
  );
  closing.add(end);
  try {
    return resources.meet(await shareText(comm, endpoint.descriptor, options));
  } catch (error) {
    resources.release();
    throw error;
  }
}

/** On the rank's planes, and on a free port of HCCL_HOST_SOCKET_PORT_RANGE if that is set. */
async function listen(
  { rank, rankGraph }: CommunicatorHandle,
  { directory, membership, execTimeoutMs }: Runtime,
  onChannel: (channel: CommChannel) => void,
): Promise<CommEndpoint> {
  const member = directory.member(rank);
  const inGraph = planeAddressesIn(rankGraph, rank).filter((each) => listeningAt(member, each));
  const planes = withoutLost([...member.addresses.keys()], Number, directory.spec.lostPlanes);
  const own = inGraph.length > 0 ? [...new Set(inGraph)] : planes.map((i) => member.addresses[i]);
  const options = {
    addresses: own.length > 0 ? own : undefined,
    timeoutMs: execTimeoutMs,
    onChannel,
  };
  // Most ranks never need it.
  const { createEndpoint } = await import('@hcomm/base-comm');
  const ranges = membership.config.sockets.ports;
  let failure: unknown;
  for (const [first, last] of ranges.length > 0 ? ranges : [[0, 0]]) {
    for (let port = first; port <= last; port++) {
      try {
        return await createEndpoint({ ...options, port });
      } catch (error) {
        if (!(error instanceof HcclError) || error.code !== 'HCCL_E_SYSCALL') throw error;
        failure = error;
      }
    }
  }
  throw failure;
}

/** An AllGather round a ring, which opens two channels however many ranks there are. */
async function shareText(
  comm: CommunicatorHandle,
  own: string,
  options: WaitOptions,
): Promise<string[]> {
  const { rank, size } = comm;
  const texts = Buffer.alloc(size * DESCRIPTOR_BYTES, ' ');
  texts.write(own, rank * DESCRIPTOR_BYTES, DESCRIPTOR_BYTES);
  const behind = (hops: number): number => (rank + size - hops) % size;
  const textOf = (owner: number): Slice =>
    slice(OUTPUT, owner * DESCRIPTOR_BYTES, DESCRIPTOR_BYTES);
  const schedule = new ScheduleBuilder({ dtype: 'uint8' });
  for (let hop = 1; hop < size; hop++) {
    schedule.step(send(behind(-1), textOf(behind(hop - 1))), recv(behind(1), textOf(behind(hop))));
  }
  const program = loadProgram(comm, schedule.build(), { name: 'acquireResources' });
  await program.launch(texts, texts, options).finally(() => program.release());
  return Array.from({ length: size }, (_, owner) =>
    texts.toString('utf8', owner * DESCRIPTOR_BYTES, (owner + 1) * DESCRIPTOR_BYTES).trim(),
  );
}
