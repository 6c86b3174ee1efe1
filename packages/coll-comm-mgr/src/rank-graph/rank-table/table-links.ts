import type { Fields } from './fields.js';
import type { TableLink } from './table.js';

const KEY = 'hccl_links';
const VERSION = 1;

/** Our own addition to a 2.0 table, which other readers ignore. */
export function readLinks(top: Fields): TableLink[] {
  if (!top.has(KEY)) return [];
  const links = top.object(KEY);
  if (links.integer('version', 1, Infinity) !== VERSION) {
    links.refuse('version', `${VERSION}; a later release has written this`, 'HCCL_E_NOT_SUPPORT');
  }
  return links.objects('layers', 0, 8).map((layer) => {
    const figure = (key: string, least: number): number | undefined => {
      const value = layer.get(key) ?? undefined;
      if (value === undefined || (typeof value === 'number' && value >= least)) return value;
      return layer.refuse(key, `a number, ${least} or more`);
    };
    return {
      layer: layer.integer('net_layer', 0, 7),
      ports: layer.keyword('ports', ['per-rank', 'per-host', 'per-peer']),
      bytesPerSecond: figure('bytes_per_second', 1),
      latencySeconds: figure('latency_seconds', 0),
    };
  });
}
