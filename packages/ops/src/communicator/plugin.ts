import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ABI_VERSION, HcclError, type HcommPlugin } from '@hcomm/plugin-api';
import { expected, show } from '@hcomm/plugin-api/internal';
import { runtimeRequire } from '../common/runtime-require.js';

/** A package name, a path or a URL to import; or the module itself. */
export type PluginSource = string | URL | HcommPlugin;

const DEFAULT_PLUGIN = '@hcomm/coll-comm-mgr';

/** Finds hcomm as `dlopen` and `dlsym` would: by name, at run time. */
export async function loadPlugin(source: PluginSource = DEFAULT_PLUGIN): Promise<HcommPlugin> {
  const imported = typeof source === 'string' || source instanceof URL;
  if (!imported && (typeof source !== 'object' || source === null)) {
    expected('init', 'plugin', source, 'a package name, a path or a module');
  }
  const name = imported ? `The hcomm plugin ${show(String(source))}` : 'The hcomm plugin';
  const symbols: Partial<HcommPlugin> = imported ? await open(String(source), name) : source;
  for (const [symbol, type] of [
    ['abiVersion', 'number'],
    ['createCommunicator', 'function'],
  ] as const) {
    if (typeof symbols[symbol] !== type) {
      throw new HcclError(
        'HCCL_E_NOT_FOUND',
        `${name} does not export the ${type} ${symbol}, so it is no hcomm implementation.`,
      );
    }
    if (symbols.abiVersion === ABI_VERSION) continue;
    const older = symbols.abiVersion! < ABI_VERSION ? 'the plugin' : '@hccl/ops';
    const message = `${name} has ABI version ${symbols.abiVersion}, but @hccl/ops needs version ${ABI_VERSION}. Upgrade ${older}.`;
    throw new HcclError('HCCL_E_NOT_SUPPORT', message);
  }
  return symbols as HcommPlugin;
}

async function open(source: string, name: string): Promise<Partial<HcommPlugin>> {
  try {
    const module = (await importOrRequire(source)) as Partial<HcommPlugin> & {
      default?: HcommPlugin;
    };
    return 'abiVersion' in module ? module : (module.default ?? module);
  } catch (cause) {
    const remedy =
      source === DEFAULT_PLUGIN ? `Run \`npm install ${source}\`.` : 'Check the plugin option.';
    const message = `${name} did not load (${(cause as Error).message}). ${remedy}`;
    throw new HcclError('HCCL_E_NOT_FOUND', message, { cause });
  }
}

async function importOrRequire(source: string): Promise<unknown> {
  const path = /^[./]/.test(source) ? resolve(source) : undefined;
  const specifier = path ? pathToFileURL(path).href : source;
  try {
    return await import(/* webpackIgnore: true */ specifier);
  } catch (error) {
    // Jest runs CommonJS where there is no `import()`.
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING_FLAG') throw error;
    return runtimeRequire()(path ?? source);
  }
}
