import { MiB } from '../cells.js';
import { probe } from '../probe.js';
import { standingOf } from '../statistics.js';
import type { Row, Suite } from '../suite.js';

export const kernels: Suite = {
  name: 'kernels',
  description: 'one core, each reduce kernel on 64 MiB beside the sum of fp32',
  async run({ quick, rounds, sizes: [bytes] = [quick ? MiB : 64 * MiB] }) {
    const job = { ranks: 1, args: [bytes, rounds] };
    const [all] = await probe<Record<string, Row['samples']>>('kernels', job);
    const rows = Object.entries(all).map(([name, samples]) => ({ name, samples }));
    const { worst, worstCell } = standingOf(rows)!;
    const what = `the slowest (${worstCell}), bytes per second over fp32's`;
    const measured = bytes === 64 * MiB ? worst : undefined;
    return { rows, targets: [{ what, measured, atLeast: 0.8 }] };
  },
};
