/** In the largest unit that leaves at least 1, with `digits` significant digits. */
function scaled(value: number, base: number, units: readonly string[], digits: number): string {
  let unit = 0;
  for (; value >= base && unit < units.length - 1; unit++) value /= base;
  return `${Number(value.toPrecision(digits))} ${units[unit]}`;
}

export const formatBytes = (bytes: number): string =>
  scaled(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB', 'TiB'], 4);

export const formatSeconds = (seconds: number): string =>
  scaled(seconds * 1e6, 1000, ['us', 'ms', 's'], 4);

export const formatRate = (bytesPerSecond: number): string =>
  scaled(bytesPerSecond, 1000, ['B/s', 'kB/s', 'MB/s', 'GB/s', 'TB/s'], 3);

/** Lines of aligned cells. `alignment` has an `l` or an `r` for each column. */
export function formatColumns(alignment: string, rows: readonly (readonly string[])[]): string {
  const widths = [...alignment].map((_, at) =>
    rows.reduce((most, row) => Math.max(most, row[at].length), 0),
  );
  const pad = (cell: string, at: number): string =>
    alignment[at] === 'l' ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
