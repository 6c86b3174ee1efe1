import type { CommEndpoint, CommEndpointOptions } from './types.js';

export type * from './types.js';

/** Listens for peers. An idle endpoint keeps no process alive. */
export async function createEndpoint(options: CommEndpointOptions = {}): Promise<CommEndpoint> {
  // Every rank imports this package, and a communicator needs none of this.
  const { OwnEndpoint } = await import('./endpoint.js');
  return OwnEndpoint.open(options);
}
