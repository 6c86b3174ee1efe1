import { expect, it } from 'vitest';
import type { Row } from '../../src/simulate/predict.js';
import { hccl } from './support.js';

it('matches the closed form on 2,048 ranks, which are planned on several threads', () => {
  const cluster = '--hosts 256 --ranks-per-host 8 --link 0=100GB/s,1us --link 1=10GB/s,5us';
  const { stdout } = hccl(`simulate all-reduce --bytes 1G --algo hierarchical ${cluster} --json`);
  const n = 2 ** 30;
  const form = 2 * (1e-6 + ((7 / 8) * n) / 100e9 + 8 * 5e-6 + ((255 / 256) * n) / 8 / 10e9);
  expect((JSON.parse(stdout) as Row).seconds / form).toBeCloseTo(1, 3);
});
