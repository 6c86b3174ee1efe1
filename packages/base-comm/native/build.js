// Builds the addon with the system's C++ compiler, or the one in CXX, unless it is up to date.
// CXX may go on with arguments, and LDFLAGS has more for the link, with spaces between them.
// Usage: node native/build.js [--sanitize address,undefined] [--os darwin] [--arch arm64] [--out FILE]
//   [--posix]: without Linux's own calls, as for macOS
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';

const here = dirname(fileURLToPath(import.meta.url));
const { values: options } = parseArgs({
  options: {
    sanitize: { type: 'string' },
    // As in `src/common/addon.ts`.
    os: {
      type: 'string',
      default: fs.existsSync('/etc/alpine-release') ? 'linuxmusl' : process.platform,
    },
    posix: { type: 'boolean' },
    arch: { type: 'string', default: process.arch },
    out: { type: 'string' },
  },
});
const platform = `${options.os}-${options.arch}`;
const isMac = options.os === 'darwin';
const posix = options.posix || isMac;
const output = options.out ?? join(here, '..', 'prebuilds', platform, 'hcomm.node');
const stamp = `${output}.sha256`;
const [cxx, ...cxxFlags] = process.env.CXX?.match(/\S+/g) ?? ['c++'];
const extraLinkFlags = process.env.LDFLAGS?.match(/\S+/g) ?? [];
const compiler = (...args) => promisify(execFile)(cxx, [...cxxFlags, ...args]);

const flags = [
  ...['-std=c++17', '-fPIC', '-pthread', '-fvisibility=hidden', '-Wall', '-Wextra'],
  // A fused multiply-add would round differently from the TypeScript kernels.
  ...['-ffp-contract=off', '-DNAPI_VERSION=8'],
  // Node.js 20 itself needs macOS 10.15, or 11 on arm64.
  isMac ? '-mmacosx-version-min=11.0' : '-fno-semantic-interposition',
  ...(posix ? [] : ['-DHCOMM_RDMA']),
  ...['-isystem', createRequire(import.meta.url)('node-api-headers').include_dir],
  ...(options.sanitize
    ? ['-O1', '-g', '-w', `-fsanitize=${options.sanitize}`, '-fno-sanitize-recover=all']
    : ['-O2']),
  // V8 has no run-time type information, so this check would refuse its shared_ptr.
  ...(options.sanitize ? ['-fno-sanitize=vptr'] : []),
];

// zig, which cross-compiles for macOS, has no link-time optimisation there.
const lto = isMac && process.platform !== 'darwin' ? [] : ['-flto'];

const files = fs
  .readdirSync(here, { recursive: true })
  .sort()
  .map((file) => join(here, file))
  .filter((file) => fs.statSync(file).isFile());

function fingerprint() {
  const settings = [cxx, cxxFlags, extraLinkFlags, platform, posix, options.sanitize];
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const file of files) hash.update(fs.readFileSync(file));
  return hash.digest('hex');
}

/** Each unit is a source file with its own flags. The kernels are built per instruction set. */
function units() {
  const kernels = join(here, 'kernels', 'reduce.cc');
  const leftOut = (posix ? ['system/linux.cc', 'transport/rdma'] : ['system/posix.cc']).map(
    (path) => join(here, path),
  );
  const others = files.filter(
    (file) => file.endsWith('.cc') && ![kernels, ...leftOut].some((path) => file.startsWith(path)),
  );
  const avx2 = ['-mavx2', '-mf16c'];
  const avx512 = [...avx2, '-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl'];
  const sets = options.arch === 'x64' ? { baseline: [], avx2, avx512 } : { baseline: [] };
  return [
    ...Object.entries(sets).map(([name, more]) => [kernels, `-DVECTOR_SET=${name}`, ...more]),
    // Link-time optimisation inlines across the executor's files.
    ...others.map((file) => (options.sanitize ? [file] : [file, ...lto])),
  ];
}

async function linkFlags() {
  // Node-API's functions are the host program's.
  if (isMac)
    return [
      ...lto,
      '-shared',
      '-undefined',
      'dynamic_lookup',
      '-Wl,-dead_strip',
      ...extraLinkFlags,
    ];
  // With its own C++ library the addon loads on systems that have an older one. No exception
  // leaves it, and V8's shared_ptr frees itself through V8's own virtual functions.
  const { stdout: archive } = await compiler('-print-file-name=libstdc++.a');
  return [
    ...(isAbsolute(archive) && !options.sanitize ? ['-static-libstdc++'] : []),
    ...[...lto, '-shared', '-Wl,--gc-sections', `-Wl,--version-script=${here}/exports.map`],
    // Other threads keep using the code after the thread that loaded it has ended.
    '-Wl,-z,nodelete',
    ...extraLinkFlags,
  ];
}

async function build(scratch) {
  const link = await linkFlags();
  const queue = units().map((unit, index) => ({ unit, object: join(scratch, `${index}.o`) }));
  const objects = queue.map(({ object }) => object);
  const work = async () => {
    for (let next; (next = queue.shift());) {
      const { stderr } = await compiler(...flags, '-c', ...next.unit, '-o', next.object);
      process.stderr.write(stderr);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  fs.mkdirSync(dirname(output), { recursive: true });
  const draft = `${output}.${process.pid}`;
  await compiler(...flags, ...link, ...objects, '-ldl', '-o', draft);
  fs.renameSync(draft, output);
}

async function update() {
  const wanted = fingerprint();
  const built = fs.existsSync(output) && fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8');
  if (built === wanted) return;
  const scratch = fs.mkdtempSync(join(tmpdir(), 'hcomm-build-'));
  try {
    await build(scratch);
    fs.writeFileSync(stamp, wanted);
  } catch (error) {
    if (error.code === 'ENOENT' && error.path === cxx) {
      // An addon from other sources would not match the TypeScript side.
      fs.rmSync(output, { force: true });
      console.warn(
        `No C++ compiler was found (${cxx}), so the addon is not built and the slower TypeScript ` +
          'engine will run. Install g++ or set CXX, and build again.',
      );
    } else {
      console.error(error.message);
      process.exitCode = 1;
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

if (/^(linux|linuxmusl|darwin)-(x64|arm64)$/.test(platform)) await update();
else console.warn(`There is no addon for ${platform}; the TypeScript engine will run instead.`);
