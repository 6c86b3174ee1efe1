import {
  Channel,
  channelSupport,
  type CommEngine,
  createEngine,
  dial,
  Endpoint,
  type Executor,
  newSecret,
} from '@hcomm/base-comm/internal';
import { onTestFinished } from 'vitest';
import type { CcuQuota } from '../src/index.js';
import { Ccu, type Mission } from '../src/internal.js';

export function newEngine(executor: Executor = 'native'): CommEngine {
  const engine = createEngine({ executor, oversubscribed: true });
  onTestFinished(() => engine.close());
  return engine;
}

export function newMission(quota?: Partial<CcuQuota>): Mission {
  return new Ccu(quota).openMission(newEngine().createThread());
}

/** Both ends of a channel over the loopback interface. */
export async function channelPair(executor: Executor, oneSided = false): Promise<Channel[]> {
  const credentials = { job: 'test', secret: newSecret() };
  const ends = [0, 1].map(() => new Channel(channelSupport(executor), { oneSided }));
  let accept!: (accepted: Promise<unknown>) => void;
  const accepted = new Promise((resolve) => (accept = resolve));
  const endpoint = await Endpoint.open({
    addresses: ['127.0.0.1'],
    credentials,
    onChannel: (offer) => accept(ends[0].accept(offer)),
  });
  onTestFinished(() => [...ends, endpoint].forEach((each) => each.close()));
  const routes = [() => dial({ host: '127.0.0.1', port: endpoint.ports[0] }, credentials)];
  await ends[1].connect({ name: 'pair', routes, ringBytes: 16_384 });
  await accepted;
  return ends;
}
