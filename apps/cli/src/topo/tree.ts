import type { GraphEndpoint } from '@hcomm/plugin-api';
import { printable } from '@hcomm/plugin-api/internal';
import { counted, rankRanges } from '../phrases.js';
import type { InstanceReport, LayerReport, TopoReport } from './report.js';

interface Node {
  readonly label: string;
  readonly children?: readonly Node[];
}

const SHOWN_BY_DEFAULT = 16;

export const FORMAT_NAMES: Record<TopoReport['format'], string> = {
  '1.0': 'rank table 1.0',
  '1.2': 'rank table 1.2',
  '2.0': 'rank table 2.0',
  'group-list': 'group_list rank table',
  'root-info': 'root info',
  topology: 'topology file',
  live: 'this host',
};

/** The report as a tree. Long lists are cut short unless `showAll` is set. */
export function topoTree(report: TopoReport, showAll = false): string {
  const limit = showAll ? Infinity : SHOWN_BY_DEFAULT;
  const ranksText = (ranks: readonly number[]): string => rankRanges(ranks, limit);
  const some = <Item>(
    items: readonly Item[],
    noun: string,
    node: (item: Item, index: number) => Node,
  ): Node[] => {
    const nodes = items.slice(0, limit).map(node);
    const rest = items.length - nodes.length;
    return rest > 0 ? [...nodes, { label: `${counted(rest, `more ${noun}`)} (--all)` }] : nodes;
  };

  const instanceNode = (layer: number, ranks: readonly number[], detail: InstanceReport): Node => {
    const { type, meshEdges, protocols, topoInstances, fabrics, endpoints = [] } = detail;
    const { serverId, hostIp } = report.members[ranks[0]];
    const server = `${serverId}${hostIp ? ` (${hostIp})` : ''}: `;
    const isLinked = protocols.length > 0;
    const facts = [
      ranksText(ranks),
      ranks.length > 1 && (isLinked ? type : 'no links'),
      meshEdges > 0 && counted(meshEdges, 'mesh edge'),
      protocols.join(' + '),
    ];
    const parts = isLinked && topoInstances.length > 1 ? topoInstances : [];
    return {
      label: (layer === 0 ? server : '') + facts.filter(Boolean).join(', '),
      children: [
        ...some(parts, 'topo instance', (topo) => ({
          label: `topo instance ${topo.id}: ${ranksText(topo.ranks)}, ${topo.type}`,
        })),
        ...some(fabrics, 'fabric', (fabric) => ({
          label: `fabric "${fabric.plane}": ${ranksText(fabric.ranks)}`,
        })),
        ...endpoints.map(endpointNode),
      ],
    };
  };

  const layerNode = ({ id, instances, meshEdges, details }: LayerReport): Node => ({
    label:
      `layer ${id}: ${counted(instances.length, 'instance')}` +
      (meshEdges > 0 ? `, ${counted(meshEdges, 'mesh edge')}` : ''),
    children: some(instances, 'instance', (ranks, i) => instanceNode(id, ranks, details[i])),
  });

  const { source, format, ranks, layers, planeAddresses = [] } = report;
  const size = `${counted(ranks, 'rank')}, ${counted(layers.length, 'layer')}`;
  const root: Node = {
    label: `${source}: ${FORMAT_NAMES[format]}, ${size}`,
    children: [
      ...layers.map(layerNode),
      ...planeAddresses.map((ip, plane) => ({ label: `to other hosts, plane ${plane}: ${ip}` })),
    ],
  };
  return [...lines(root, '', '')].join('\n');
}

function endpointNode({
  rank,
  addressType,
  address,
  protocol,
  position,
  plane,
  ports,
}: GraphEndpoint): Node {
  const where = addressType === 'NONE' ? 'no address' : `${addressType} ${address}`;
  const portList = `${ports.length === 1 ? 'port' : 'ports'} ${ports.join(' ')}`;
  return { label: `rank ${rank}: ${where}, ${protocol}, ${position}, plane ${plane}, ${portList}` };
}

function* lines({ label, children = [] }: Node, branch: string, indent: string): Generator<string> {
  yield branch + printable(label);
  for (const [index, child] of children.entries()) {
    const isLast = index === children.length - 1;
    yield* lines(child, indent + (isLast ? '└─ ' : '├─ '), indent + (isLast ? '   ' : '│  '));
  }
}
