// Tori, slow parts and skewed counts, against times worked out by hand.
import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { scratchFolder, simulateJson, simulateText } from './support.js';

const pathOf = scratchFolder();
/** 1,000 bytes take a second. */
const LINK = '--link 1=1kB/s,0';
const secondsOf = async (line: string, ...paths: string[]) =>
  Number((await simulateJson(line, ...paths)).seconds.toPrecision(6));

it.each([
  // The root's farthest host is 2 + 3 cables away.
  ['broadcast --bytes 0 --algo star --torus 4x6 --link 1=1kB/s,1s', 5],
  // Each of 7 steps moves a block over one cable, and the double ring half a block each way.
  [`all-gather --bytes 8000 --algo ring --torus 8 ${LINK}`, 7],
  [`all-gather --bytes 8192 --algo doublering --torus 8 ${LINK}`, 7 * 0.512],
  // Each cable carries the blocks that go 1 hop (one) and 2 hops (two).
  [`all-to-all --bytes 5000 --algo mesh --torus 5 ${LINK}`, 3],
  [`all-gather --bytes 8000 --algo ring --torus 8 --slow 2-3=3 ${LINK}`, 21],
  [`all-gather --bytes 8000 --algo ring --hosts 8 --slow 3-2=3 ${LINK}`, 21],
  [`all-gather --bytes 8000 --algo ring --hosts 8 --slow 2-4=3 ${LINK}`, 7],
  [`all-to-all --bytes 4000 --algo mesh --hosts 4 --slow 1=2 ${LINK}`, 6],
  [`reduce --bytes 1000 --algo star --hosts 2 --slow 0=2 --reduce-rate 1kB/s ${LINK}`, 4],
  // Of each rank's 4,000 bytes, rank 0 gets 2,500.
  [`all-to-all-v --bytes 4000 --algo mesh --hosts 4 --skew 5 ${LINK}`, 7.5],
  [`all-gather-v --bytes 4000 --algo mesh --hosts 4 --skew 5 ${LINK}`, 7.5],
])('%s takes %d s', async (line, seconds) => expect(await secondsOf(line)).toBe(seconds));

it('takes the blocks of an AlltoAllV from a file', async () => {
  const path = pathOf('weights.json');
  writeFileSync(path, '[[0, 6, 0], [0, 0, 1], [2, 0, 0]]');
  const row = await simulateJson(`all-to-all-v --bytes 3000 --hosts 3 ${LINK} --skew`, path);
  expect([row.seconds, row.bytesSent]).toEqual([expect.closeTo(6), 9000]);
  await expect(simulateText('all-to-all-v --bytes 1K --hosts 4 --skew', path)).rejects.toThrow(
    'a list of 4 weights',
  );
});

it.each([
  ['--torus 4x4 --hosts 8', 'has 16 nodes; layer 1 joins 8'],
  ['--torus 4x4 --slow 0-5=2', 'no cable of the torus'],
  ['--torus 4 --oversubscribe 1=2', 'a torus has no uplinks'],
  ['--torus 4 -n 4', 'needs several hosts'],
  ['--hosts 4 --slow 4=2', 'ranks from 0 to 3'],
  ['--hosts 4 --slow 1-1=2', 'nothing joins the two'],
  ['--hosts 4 --slow 1=0.5', 'a factor of 1 or more'],
  ['--hosts 4 --skew 2', 'is for the V forms'],
])('refuses %s', async (flags, message) => {
  await expect(simulateText(`all-reduce --bytes 1K ${flags}`)).rejects.toThrow(message);
});
