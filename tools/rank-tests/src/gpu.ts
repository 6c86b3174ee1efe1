import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installConda } from '@hccl/test-cluster';

/** Installs Mesa's lavapipe, and gives the environment in which Dawn finds it. */
export async function installSoftwareGpu(): Promise<Record<string, string>> {
  const prefix = await installConda('lavapipe', ['mesa-lavapipe', 'libvulkan-loader']);
  const drivers = join(prefix, 'share/vulkan/icd.d');
  return {
    VK_ICD_FILENAMES: join(drivers, readdirSync(drivers)[0]),
    LD_LIBRARY_PATH: join(prefix, 'lib'),
  };
}

/** Gives this process WebGPU's globals, as a browser has them. */
export async function useDawn(): Promise<void> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu: create([]), userAgent: '' } });
}
