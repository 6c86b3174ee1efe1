import { basename } from 'node:path';
import type { RankGraph } from '@hcomm/plugin-api';
import { counted, rankRanges } from '../phrases.js';
import type { LayerReport, TopoReport } from '../topo/report.js';
import { FORMAT_NAMES } from '../topo/tree.js';
import type { Overview, Page, Section, Wiring } from './model.js';
import { writePage } from './page.js';

const MOST_NODES = 32;
const MOST_FABRICS = 12;
const MOST_BLOCKS = 64;
const MOST_WIRINGS = 4;
const RANGES_SHOWN = 4;

const ranksText = (ranks: readonly number[]): string => rankRanges(ranks, RANGES_SHOWN);

export function writeTopoPage(path: string, report: TopoReport, graph: RankGraph): void {
  const { source, format, ranks, layers, members, notes, planeAddresses = [] } = report;
  const fabrics = layers.flatMap(({ details }) => details.flatMap((detail) => detail.fabrics));
  const facts: Page['facts'] = [
    ['Source', FORMAT_NAMES[format]],
    ['Ranks', String(ranks)],
    ['Hosts', String(new Set(members.map(({ serverId }) => serverId)).size)],
    ['Layers', String(layers.length)],
    ['Planes', String(new Set(fabrics.map(({ plane }) => plane)).size)],
    ['Fabrics', String(fabrics.length)],
    ...planeAddresses.map((ip, plane) => [`To other hosts, plane ${plane}`, ip] as const),
  ];
  const picture = new TopologyPicture(report, graph);
  const sections: Section[] = [
    {
      heading: 'Layers',
      about: 'Each block is a net instance, above its ranks.',
      ...picture.overview(),
    },
    ...layers.toReversed().map((layer) => picture.layer(layer)),
  ];
  writePage(path, {
    command: 'topo',
    title: format === 'live' ? source : basename(source),
    facts,
    notes,
    sections,
  });
}

class TopologyPicture {
  /** By layer, outermost first, and by rank: the index of its instance, or -1. */
  readonly #instanceOf: Int32Array[];
  readonly #layers: readonly LayerReport[];

  constructor(
    private readonly report: TopoReport,
    private readonly graph: RankGraph,
  ) {
    this.#layers = report.layers.toReversed();
    this.#instanceOf = this.#layers.map(({ instances }) => {
      const indices = new Int32Array(report.ranks).fill(-1);
      instances.forEach((ranks, index) => ranks.forEach((rank) => (indices[rank] = index)));
      return indices;
    });
  }

  overview(): Overview {
    const size = this.report.ranks;
    const order = this.#nested([...Array(size).keys()]);
    const summary = (label: string): Overview['rows'][0]['blocks'] => [
      { from: 0, to: size, label, title: label },
    ];
    const rows = this.#layers.map((layer, depth) => {
      const blocks = runsOf(order, (rank) => this.#instanceOf[depth][rank])
        .filter(({ key }) => key >= 0)
        .map(({ key, from, to }) => ({ from, to, ...this.#namesOf(layer, key) }));
      const name = `Layer ${layer.id}`;
      return { name, blocks: blocks.length > MOST_BLOCKS ? summary(sizesOf(layer)) : blocks };
    });
    const blocks =
      size > MOST_BLOCKS
        ? summary(counted(size, 'rank'))
        : order.map((rank, from) => ({ from, to: from + 1, ...this.#rankNode(rank) }));
    return { kind: 'overview', size, rows: [...rows, { name: 'Ranks', blocks }] };
  }

  layer(layer: LayerReport): Section {
    const kinds = new Map<string, number[]>();
    layer.details.forEach(({ type, meshEdges, protocols, fabrics, topoInstances }, index) => {
      const sizes = [...fabrics, ...topoInstances].map(({ ranks }) => ranks.length);
      const planes = fabrics.map(({ plane }) => plane);
      const shape = JSON.stringify([
        layer.instances[index].length,
        type,
        meshEdges,
        protocols,
        sizes,
        planes,
      ]);
      const key = layer.instances.length > MOST_WIRINGS ? shape : String(index);
      if (!kinds.has(key)) kinds.set(key, []);
      kinds.get(key)!.push(index);
    });
    const shown = [...kinds.values()].sort((a, b) => b.length - a.length).slice(0, MOST_WIRINGS);
    const rest = kinds.size - shown.length;
    return {
      kind: 'wirings',
      heading: `Layer ${layer.id}`,
      about: `${sizesOf(layer)}.${rest > 0 ? ` Left out: ${counted(rest, 'rarer kind')}.` : ''}`,
      wirings: shown.map((indices) => this.#wiring(layer, indices)),
    };
  }

  #wiring(layer: LayerReport, [index, ...others]: readonly number[]): Wiring {
    const ranks = this.#nested(layer.instances[index]);
    const { type, meshEdges, protocols, fabrics } = layer.details[index];
    const byRank = ranks.length <= MOST_NODES;
    const parts = byRank ? ranks.map((rank) => [rank]) : this.#partsOf(layer, ranks);
    const nodeOf = new Map(parts.flatMap((part, node) => part.map((rank) => [rank, node])));
    const cables = (byRank ? ranks : []).flatMap((rank) =>
      this.graph.edges(layer.id, rank).flatMap(({ a, b }) => {
        if (a.kind !== 'rank' || b.kind !== 'rank' || rank !== Math.min(a.rank, b.rank)) return [];
        return [{ a: nodeOf.get(a.rank)!, b: nodeOf.get(b.rank)! }];
      }),
    );
    const facts = [
      protocols.length > 0 ? type : 'no links',
      meshEdges > 0 && counted(meshEdges, 'mesh edge') + (byRank ? '' : ' (not drawn)'),
      fabrics.length > 0 && counted(fabrics.length, 'fabric'),
      fabrics.length > MOST_FABRICS && `${MOST_FABRICS} drawn`,
      protocols.join(' + '),
    ];
    const names = others.slice(0, RANGES_SHOWN).map((other) => this.#namesOf(layer, other).label);
    const more = others.length > names.length ? ', …' : '';
    return {
      title: this.#namesOf(layer, index).title,
      facts: facts.filter(Boolean).join(', '),
      alike:
        others.length > 0 ? `${others.length} more of this shape: ${names.join(', ')}${more}` : '',
      nodes: parts.map((part) => {
        const hosts = new Set(part.map((rank) => this.report.members[rank].serverId));
        const [group] = hosts;
        if (byRank) return { ...this.#rankNode(part[0]), group };
        const where = hosts.size === 1 ? group : counted(hosts.size, 'host');
        return {
          label: rankRanges(part, 1).replace(/^ranks? | \(.*/g, ''),
          title: `${where}: ${ranksText(part)}`,
          group: where,
        };
      }),
      cables,
      fabrics: fabrics.slice(0, MOST_FABRICS).map(({ plane, ranks }) => ({
        plane,
        title: `The fabric of plane ${plane}: ${ranksText(ranks)}`,
        nodes: [...new Set(ranks.map((rank) => nodeOf.get(rank)!))],
      })),
    };
  }

  /** A large instance as a few parts, each of whole instances of the layer within, if there is one. */
  #partsOf(layer: LayerReport, ranks: readonly number[]): number[][] {
    const inner = this.#instanceOf.at(this.#layers.indexOf(layer) + 1);
    const runs = runsOf(ranks, (rank) => inner?.[rank] ?? rank);
    const step = Math.ceil(runs.length / (MOST_NODES / 4));
    return Array.from({ length: Math.ceil(runs.length / step) }, (_, part) =>
      ranks.slice(runs[part * step].from, runs.at((part + 1) * step)?.from),
    );
  }

  /** In an order that keeps each instance together, as far as the layers nest. */
  #nested(ranks: readonly number[]): number[] {
    return ranks.toSorted((a, b) => {
      for (const instanceOf of this.#instanceOf) {
        if (instanceOf[a] !== instanceOf[b]) return instanceOf[a] - instanceOf[b];
      }
      return a - b;
    });
  }

  #namesOf({ id, instances }: LayerReport, index: number): { label: string; title: string } {
    const ranks = ranksText(instances[index]);
    const { serverId, hostIp } = this.report.members[instances[index][0]];
    if (id > 0) return { label: ranks, title: ranks };
    return { label: serverId, title: `${serverId}${hostIp ? ` (${hostIp})` : ''}: ${ranks}` };
  }

  #rankNode(rank: number): { label: string; title: string } {
    const { serverId, deviceId } = this.report.members[rank];
    return { label: String(rank), title: `rank ${rank}: device ${deviceId} of ${serverId}` };
  }
}

function sizesOf({ instances }: LayerReport): string {
  const sizes = instances.map(({ length }) => length).sort((a, b) => a - b);
  const range = sizes[0] === sizes.at(-1) ? '' : `${sizes[0]} to `;
  return `${counted(sizes.length, 'instance')} of ${range}${counted(sizes.at(-1)!, 'rank')}`;
}

/** The stretches of `ranks` over which `keyOf` is the same. */
function runsOf(
  ranks: readonly number[],
  keyOf: (rank: number) => number,
): { key: number; from: number; to: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
  ranks.forEach((rank, at) => {
    const last = runs.at(-1);
    if (last?.key === keyOf(rank)) last.to++;
    else runs.push({ key: keyOf(rank), from: at, to: at + 1 });
  });
  return runs;
}
