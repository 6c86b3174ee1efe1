import * as hcomm from '@hcomm/coll-comm-mgr';

/** `target`, with some members replaced. */
export const altered = (target, members) =>
  new Proxy(target, {
    get(_, name) {
      const value = Object.hasOwn(members, name) ? members[name] : target[name];
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });

/** Our plugin, with the members that `change` gives replaced in every communicator. */
export function pluginWith(change) {
  const wrap = (handle) =>
    altered(handle, {
      derive: async (...given) => wrap(await handle.derive(...given)),
      ...change(handle),
    });
  return {
    abiVersion: hcomm.abiVersion,
    createRootInfo: hcomm.createRootInfo,
    createCommunicator: async (config) => wrap(await hcomm.createCommunicator(config)),
  };
}

/** No optional symbol and no optional member. Its ranks meet through the environment. */
export const barePlugin = {
  abiVersion: hcomm.abiVersion,
  createCommunicator: pluginWith(() => ({
    allocate: undefined,
    resources: undefined,
    messenger: undefined,
    grow: undefined,
  })).createCommunicator,
};
