// Builds the addon with the system's C++ compiler, or the one in CXX.
// Usage: node native/build.js [--sanitize address,undefined] [--out FILE]
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';

const here = dirname(fileURLToPath(import.meta.url));
const platform = `${process.platform}-${process.arch}`;
const { values: options } = parseArgs({
  options: { sanitize: { type: 'string' }, out: { type: 'string' } },
});
const output = options.out ?? join(here, '..', 'prebuilds', platform, 'hcomm.node');
const compiler = (...args) => promisify(execFile)(process.env.CXX ?? 'c++', args);

const flags = [
  ...['-std=c++17', '-fPIC', '-pthread', '-fvisibility=hidden', '-Wall', '-Wextra'],
  // A fused multiply-add would round differently from the TypeScript kernels.
  ...['-ffp-contract=off', '-fno-semantic-interposition', '-DNAPI_VERSION=8'],
  ...['-isystem', createRequire(import.meta.url)('node-api-headers').include_dir],
  ...(options.sanitize
    ? ['-O1', '-g', '-w', `-fsanitize=${options.sanitize}`, '-fno-sanitize-recover=all']
    : ['-O2']),
];

/** Each unit is a source file with its own flags. The kernels are built per instruction set. */
function units() {
  const kernels = join(here, 'kernels', 'fold.cc');
  const others = ['binding', 'executor', 'kernels', 'transport']
    .flatMap((folder) => readdirSync(join(here, folder)).map((file) => join(here, folder, file)))
    .filter((file) => file.endsWith('.cc') && file !== kernels);
  return [
    [kernels, '-DVECTOR_SET=baseline'],
    ...(process.arch === 'x64' ? [[kernels, '-DVECTOR_SET=avx2', '-mavx2', '-mf16c']] : []),
    // Link-time optimisation inlines across the executor's files.
    ...others.map((file) => (options.sanitize ? [file] : [file, '-flto'])),
  ];
}

async function build(scratch) {
  const queue = units().map((unit, index) => ({ unit, object: join(scratch, `${index}.o`) }));
  const objects = queue.map(({ object }) => object);
  const work = async () => {
    for (let next; (next = queue.shift());) {
      const { stderr } = await compiler(...flags, '-c', ...next.unit, '-o', next.object);
      process.stderr.write(stderr);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  mkdirSync(dirname(output), { recursive: true });
  // Other threads keep using the code after the thread that loaded it has ended.
  const keepLoaded = '-Wl,-z,nodelete';
  await compiler(...flags, '-flto', '-shared', keepLoaded, ...objects, '-ldl', '-o', `${output}~`);
  renameSync(`${output}~`, output);
}

if (!['linux-x64', 'linux-arm64'].includes(platform)) {
  console.warn(`There is no addon for ${platform}; the TypeScript engine will run instead.`);
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'hcomm-build-'));
  try {
    await build(scratch);
  } catch (error) {
    const missing = error.code === 'ENOENT';
    console.error(missing ? 'No C++ compiler was found. Install g++, or set CXX.' : error.message);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
