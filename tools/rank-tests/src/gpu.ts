import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installConda } from '@hccl/test-cluster';

/** Installs Mesa's lavapipe, and gives the environment in which Dawn finds it. */
export async function installSoftwareGpu(): Promise<Record<string, string>> {
  const prefix = await installConda('lavapipe', ['mesa-lavapipe', 'libvulkan-loader']);
  const drivers = join(prefix, 'share/vulkan/icd.d');
  return {
    VK_ICD_FILENAMES: join(drivers, readdirSync(drivers)[0]),
    LD_LIBRARY_PATH: join(prefix, 'lib'),
    // Without it Mesa makes a folder in /tmp, and of two ranks that do so at once, one crashes.
    XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR ?? tmpdir(),
  };
}

/** Gives this process WebGPU's globals, as a browser has them. */
export async function useDawn(): Promise<GPU> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  const gpu = create([]);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: '' } });
  return gpu;
}
