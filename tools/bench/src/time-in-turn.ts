import { inTurn } from './statistics.js';

/** The seconds that each way took in each round, after rounds that warm it up. */
export async function timeInTurn(
  ways: Readonly<Record<string, () => Promise<unknown>>>,
  rounds: number,
  warmUps: number,
): Promise<Record<string, number[]>> {
  const samples = Object.fromEntries(Object.keys(ways).map((name) => [name, [] as number[]]));
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [name, way] of inTurn(Object.entries(ways), round)) {
      const began = performance.now();
      await way();
      if (round >= warmUps) samples[name].push((performance.now() - began) / 1000);
    }
  }
  return samples;
}
