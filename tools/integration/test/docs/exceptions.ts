import type { CodeBlock } from './pages.js';

/** A block is found by its page, or a folder, and a piece of its text. */
interface Exception {
  readonly page: string;
  readonly has: string;
  readonly why: string;
}

/** Neither compiled nor run. */
export const UNCHECKED: readonly Exception[] = [
  {
    page: 'docs/internals/architecture.md',
    has: 'flowchart',
    why: 'check:arch compares it with the rules',
  },
  { page: 'docs/internals/architecture.md', has: 'plan cached?', why: 'a drawing' },
  { page: 'docs/internals/hccp.md', has: '"type": "channel"', why: 'a frame on the wire' },
  { page: 'docs/troubleshooting.md', has: 'WAITS FOR', why: 'it shows a job that is stuck' },
];

/** Run, but not compiled. */
export const UNTYPED: readonly Exception[] = [
  { page: 'tools/check-arch/README.md', has: "'@shop/web';", why: 'that import is the mistake' },
];

/** Compiled, but not run. */
export const UNRUN: readonly Exception[] = [
  { page: 'packages/ops/src/', has: 'await init()', why: 'the job of the snippets has called it' },
  { page: 'packages/ops/src/', has: 'await launch(', why: 'each rank would start a job' },
  { page: 'docs/webgpu.md', has: 'requestAdapter', why: 'it needs a device: webgpu.full.test.ts' },
];

/** Output whose figures differ from run to run. Only its words are compared. */
export const MEASURED: readonly Exception[] = [
  { page: 'docs/tracing.md', has: 'The slowest is', why: 'times' },
];

/** Commands that only `npm run test:full` runs. */
export const SLOW: readonly Exception[] = [
  { page: 'docs/verifier.md', has: 'every operator and algorithm', why: 'the whole sweep' },
  { page: 'docs/bench-command.md', has: '-e 64M', why: 'every size' },
  { page: 'docs/tuning.md', has: 'hccl tune -n 4', why: 'every algorithm at every size' },
  { page: 'docs/internals/simulator.md', has: '42GB/s', why: 'gigabytes on 16 ranks' },
  { page: 'docs/tracing.md', has: '--html', why: 'four sweeps' },
];

/** Names in the text that belong to other projects. */
export const FOREIGN_NAMES = [
  'aclInit',
  'aclrtSetDevice',
  'aclrtMalloc',
  'aclrtMemcpy',
  'isolatedDeclarations',
  'packageExtensions',
  'skipLibCheck',
  'typesVersions',
];

export const isAmong = (exceptions: readonly Exception[], block: CodeBlock): boolean =>
  exceptions.some(({ page, has }) => block.place.startsWith(page) && block.text.includes(has));
