// The adapter needs two things that `@hccl/ops` does not offer: to refuse a call, and to derive a
// communicator among its members alone. So it is the plugin of ops, and keeps hcomm's handle.
import { init, initAll } from '@hccl/ops';
import {
  abiVersion,
  ccu,
  convertibleTypes,
  createCommunicator,
  createRootInfo,
} from '@hcomm/coll-comm-mgr';
import type {
  CommunicatorConfig,
  CommunicatorHandle,
  HcommPlugin,
  SharedSettings,
} from '@hcomm/plugin-api';
import { withServerList } from '../rank-table/server-list.js';
import { Comm } from './comm.js';

const MIB = 2 ** 20;

/** hcomm, which notes the handles that it makes, by rank. */
function hcommNoting(handles: Map<number, CommunicatorHandle>): HcommPlugin {
  return {
    abiVersion,
    ccu,
    convertibleTypes,
    createRootInfo,
    async createCommunicator(config) {
      const handle = await (config.rankTable === undefined
        ? createCommunicator(config)
        : withServerList(config.rankTable, (rankTable) =>
            createCommunicator({ ...config, rankTable }),
          ));
      handles.set(handle.rank, handle);
      return handle;
    },
  };
}

export async function openComm(options: CommunicatorConfig): Promise<Comm> {
  const handles = new Map<number, CommunicatorHandle>();
  const joined = await init({ ...options, plugin: hcommNoting(handles) });
  return new Comm(joined, handles.get(joined.rank)!, joined.name, options.execTimeoutMs);
}

export async function openAll(size: number): Promise<Comm[]> {
  const handles = new Map<number, CommunicatorHandle>();
  const all = await initAll(size, { plugin: hcommNoting(handles) });
  return all.map((joined) => new Comm(joined, handles.get(joined.rank)!, joined.name, undefined));
}

/** What `options` leaves out is as in `parent`. */
export async function openDerived(
  parent: Comm,
  key: string,
  ranks: readonly number[],
  options: CommunicatorConfig,
): Promise<Comm> {
  const settings = settingsOf(parent.handle.settings, options);
  let derived!: CommunicatorHandle;
  let handle!: CommunicatorHandle;
  const plugin: HcommPlugin = {
    abiVersion,
    ccu: () => ccu(derived),
    convertibleTypes,
    async createCommunicator() {
      derived = await parent.handle.derive(key, ranks);
      return (handle = withSettings(derived, settings));
    },
  };
  const joined = await init({ size: ranks.length, algo: settings.algo, plugin });
  const { name = joined.name, execTimeoutMs = parent.timeoutMs } = options;
  return new Comm(joined, handle, name, execTimeoutMs);
}

type Overrides = Pick<SharedSettings, 'algo' | 'strict' | 'scratchBytes'>;

function settingsOf(inherited: SharedSettings, options: CommunicatorConfig): Overrides {
  const { algo = inherited.algo, deterministic, bufferSize } = options;
  return {
    algo,
    strict: deterministic === undefined ? inherited.strict : deterministic === 'strict',
    // The other half is for the channels' rings.
    scratchBytes: bufferSize === undefined ? inherited.scratchBytes : (bufferSize * MIB) / 2,
  };
}

function withSettings(handle: CommunicatorHandle, overrides: Overrides): CommunicatorHandle {
  const settings = { ...handle.settings, ...overrides };
  return new Proxy(handle, {
    get(target, member): unknown {
      const value: unknown = member === 'settings' ? settings : Reflect.get(target, member);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}
