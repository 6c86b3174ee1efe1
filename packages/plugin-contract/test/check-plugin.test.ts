// Plugins that work, and subtly wrong ones, are checked in tools/integration.
import { expect, test } from 'vitest';
import { checkPlugin } from '../src/index.js';

const never = () => new Promise<never>(() => undefined);

test.for([
  [{}, 'does not export the number abiVersion'],
  [{ abiVersion: 2, createCommunicator: never }, 'Upgrade @hcomm/plugin-contract'],
  [{ abiVersion: 0, createCommunicator: never }, 'Upgrade the plugin'],
  [{ abiVersion: 1, createCommunicator: never, ccu: 1 }, 'Its ccu is no function'],
  [{ abiVersion: 1, createCommunicator: never, convertibleTypes: ['int8'] }, 'convertibleTypes'],
] as const)('wrong symbols end the run at once (%#)', async ([plugin, reason]) => {
  expect(await checkPlugin(plugin as never)).toMatchObject([
    { outcome: 'failed', reason: expect.stringContaining(reason) },
  ]);
});

test.for([
  [never, 'It did not end within 0.02 s.'],
  [() => Promise.reject(new Error('no ranks')), 'no ranks'],
] as const)(
  'a plugin that makes no communicator fails, and says why (%#)',
  async ([make, reason]) => {
    const plugin = { abiVersion: 1, createCommunicator: make, createRootInfo: async () => 'text' };
    const [symbols, first, ...others] = await checkPlugin(plugin, { timeoutMs: 20 });
    expect([symbols, first]).toMatchObject([{ outcome: 'passed' }, { outcome: 'failed', reason }]);
    expect(others.filter(({ outcome }) => outcome === 'passed')).toEqual([]);
  },
);

test('a filter that matches no check is refused', async () => {
  await expect(checkPlugin({} as never, { only: 'nothing like it' })).rejects.toThrow(
    'No check has',
  );
});
