import { installSoftwareGpu } from '@hccl/rank-tests';
import { expect, onTestFinished, test } from 'vitest';
import { OutsidePackage } from './outside-package.js';
import { PAGES } from './pages.js';

test('the program of the WebGPU page runs on a software device', async () => {
  const project = new OutsidePackage();
  onTestFinished(() => project.remove());
  const [{ text }] = PAGES.find(({ path }) => path === 'docs/webgpu.md')!.blocks;
  project.write('gpu.js', `import { init } from '@hccl/ops';\nconst comm = await init();\n${text}`);
  const variables = Object.entries(await installSoftwareGpu()).map(
    ([name, value]) => `${name}='${value}'`,
  );
  const { status, output } = project.runMerged(`${variables.join(' ')} hccl run -n 2 gpu.js`);
  expect(status, output).toBe(0);
});
