import assert from 'node:assert/strict';
import type { CommunicatorHandle, Growing } from '@hcomm/plugin-api';
import { assertFatal, assertShifts, type Checks, placesIn, range, shiftOne } from '../job.js';

export const controlChecks: Checks = {
  async 'a communicator knows its place'({ job }) {
    for (const size of [1, 3]) {
      for (const [rank, comm] of (await job(size)).entries()) {
        assert.deepEqual([comm.rank, comm.size, comm.calls], [rank, size, 0]);
        assert.deepEqual([comm.destroyed, comm.signal.aborted], [false, false]);
        assert.equal(typeof comm.name, 'string');
        assert.ok(
          comm.localRank < comm.localSize && comm.localSize <= size,
          'localRank, localSize',
        );
      }
    }
  },

  async 'all ranks have the same settings and rank graph'({ job }) {
    const views = (await job(3)).map(({ settings, rankGraph: graph }) => {
      assert.ok(settings.scratchBytes > 0, 'scratchBytes is not positive.');
      assert.equal(graph.size, 3);
      assert.equal(graph.subgraph([2, 0]).size, 2);
      const layers = graph.layers.map((layer) => {
        const instances = graph.instances(layer);
        assert.deepEqual(
          graph.instanceSizes(layer),
          instances.map(({ length }) => length),
        );
        for (const ranks of instances) {
          for (const rank of ranks) assert.deepEqual(graph.ranksOf(layer, rank), ranks);
        }
        return [instances, graph.topoType(layer, 0), graph.topoInstances(layer, 0)];
      });
      for (const rank of range(3)) assert.ok(graph.layersOf(rank).length > 0, `${rank}: no layer`);
      return { settings, layers };
    });
    for (const view of views) assert.deepEqual(view, views[0]);
  },

  async 'derive needs only the members, renumbers them, and outlives the parent'({ job, keep }) {
    const comms = await job(3);
    const members = [2, 0];
    const derived = await Promise.all(members.map((r) => keep(comms[r].derive('pair', members))));
    assert.deepEqual(derived[0].parentRanks, members);
    await Promise.all([assertShifts(derived), assertShifts(comms)]);
    await Promise.all(comms.map((comm) => comm.destroy()));
    await assertShifts(derived);
  },

  async 'destroy is local and idempotent, and rejects unfinished calls'({ job }) {
    const [comm] = await job(2);
    await Promise.all([assertFatal(shiftOne(comm)), comm.destroy()]);
    await comm.destroy();
    assert.equal(comm.destroyed, true);
    await assertFatal(shiftOne(comm));
  },

  async 'shrink gives a communicator of the survivors'({ job, keep }) {
    const [first, leaver, last] = await job(3);
    await leaver.destroy();
    await assertFatal(shiftOne(last));
    const survivors = await Promise.all([first, last].map((comm) => keep(comm.shrink({}))));
    assert.deepEqual(survivors[1].parentRanks, [0, 2]);
    await assertShifts(survivors);
  },

  async 'grow admits a rank that waits, after the old ones'({ plugin, keep, skip }) {
    if (!plugin.joinCommunicator) skip('it has no joinCommunicator');
    const places = await placesIn(plugin, 2);
    const old = await Promise.all(places.map((place) => keep(plugin.createCommunicator(place))));
    const joining = keep(plugin.joinCommunicator!({ rootInfo: places[0].rootInfo }));
    const growths = old.map((comm) => comm.grow!({ size: 3 }));
    const untilNote = (growth: Growing<unknown>, notes: Uint8Array[]): Promise<unknown> => {
      const { value } = growth.next(notes);
      if (!(value instanceof Promise)) return Promise.resolve(value);
      return value.then(() => untilNote(growth, []));
    };
    let steps: unknown[] = [];
    do steps = await Promise.all(growths.map((each) => untilNote(each, steps as Uint8Array[])));
    while (steps[0] instanceof Uint8Array);
    const grown = steps.map((comm) => keep(Promise.resolve(comm as CommunicatorHandle)));
    const comms = await Promise.all([...grown, joining]);
    for (const { parentRanks } of comms) assert.deepEqual(parentRanks, [0, 1, -1]);
    await assertShifts(comms);
  },
};
