import { HcclError, type RankGraph } from '@hcomm/plugin-api';
import { MAX_RANKS } from '@hcomm/plugin-api/internal';
import { LayeredGraph } from './graph.js';
import { closLayer, meshLayer, type HostWiring } from './layers.js';
import { groupRanks } from './model.js';
import { generatedInterface, GENERATED_MESH_PORTS } from './topo-addr-info/generated-eid.js';

/** Ranks per host, nested once for each layer above: `[4]`, `[4, 2, 1]`, `[[2, 2], [2, 2]]`. */
export type ClusterShape = readonly (number | ClusterShape)[];

/** The options of `syntheticRankGraph`. */
export interface SyntheticOptions {
  /** Fabrics in each switched layer. 1 by default. */
  readonly planes?: number;
  /** How the ranks of each host are cabled. `'full-mesh'` by default. */
  readonly wiring?: HostWiring;
}

const MAX_PLANES = 24;
const MAX_LAYERS = 8;

/** An imagined cluster, with ranks numbered host by host. A layer that joins nothing is left out. */
export function syntheticRankGraph(
  shape: ClusterShape,
  { planes = 1, wiring = 'full-mesh' }: SyntheticOptions = {},
): RankGraph {
  if (!isCount(planes) || planes > MAX_PLANES) refuse('planes', planes, `1 to ${MAX_PLANES}`);
  const paths = hostPaths(shape);
  const size = paths.length;
  const depth = paths[0].length;
  const groupsAt = (level: number): number[][] => groupRanks(size, (rank) => paths[rank][level]);

  const hosts = groupsAt(depth - 1);
  checkWiring(wiring, hosts);
  const layers = [meshLayer(hosts, GENERATED_MESH_PORTS, wiring)];
  for (let level = depth - 2; level >= 0; level--) {
    const id = layers.length;
    const groups = groupsAt(level);
    if (groups.length === layers[id - 1].instances.length) continue;
    layers.push(
      closLayer(id, groups, (rank) =>
        Array.from({ length: planes }, (_, plane) => ({
          protocols: ['TCP'],
          near: generatedInterface(id, rank, plane),
        })),
      ),
    );
  }
  return new LayeredGraph(size, layers);
}

/** For each rank, the groups that it is in, from the whole cluster down to its host. */
function hostPaths(shape: ClusterShape): (readonly number[])[] {
  const paths: (readonly number[])[] = [];
  let groups = 0;
  const visit = (part: number | ClusterShape, outer: readonly number[]): void => {
    const path = [...outer, groups++];
    if (path.length > MAX_LAYERS) refuse('shape', shape, `at most ${MAX_LAYERS} layers`);
    if (Array.isArray(part) && part.length > 0) {
      for (const inner of part as ClusterShape) visit(inner, path);
    } else if (!isCount(part) || outer.length === 0) {
      refuse('shape', shape, 'lists of host sizes, such as [4], [4, 2] or [[2, 2], [2, 2]]');
    } else if (paths.length + part > MAX_RANKS) {
      refuse('shape', shape, `at most ${MAX_RANKS} ranks`);
    } else if (paths.length > 0 && paths[0].length !== path.length) {
      refuse('shape', shape, 'every host nested equally deep');
    } else {
      for (let i = 0; i < part; i++) paths.push(path);
    }
  };
  visit(shape, []);
  return paths;
}

function checkWiring(wiring: HostWiring, hosts: readonly number[][]): void {
  if (wiring === 'full-mesh' || wiring === 'ring') return;
  if (!isCount(wiring?.rows) || !isCount(wiring.columns)) {
    refuse('wiring', wiring, '"full-mesh", "ring" or { rows, columns }');
  }
  const misfit = hosts.find((ranks) => ranks.length !== wiring.rows * wiring.columns);
  if (misfit) refuse('wiring', wiring, `rows x columns to equal a host's ${misfit.length} ranks`);
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) > 0;
}

function refuse(name: string, value: unknown, expected: string): never {
  const shown = String(JSON.stringify(value)).slice(0, 80);
  throw new HcclError('HCCL_E_PARA', `The cluster's ${name} is ${shown}; expected ${expected}.`);
}
