import type { CodeBlock } from './pages.js';

/** Installs, builds, or needs a scheduler. Only its names and flags are checked. */
const FOREIGN = /^(npm|pnpm|git|gh|cd|echo|export|srun|mpirun|mpiexec|torchrun)\b/;
const OURS = /^((npx )?(hccl|hcomm-contract|check-arch)|node)\b/;
/** Nothing may reach for another host. A line that names `node0` is turned to loopback. */
const OTHER_HOST =
  /MASTER_ADDR|RANK_TABLE_FILE|run .*--hosts|--master(?! node0 )|^(?!.*--master).*--node-rank/;

export function linesOf({ text }: CodeBlock): string[] {
  const lines = text.replace(/\\\n\s*/g, '').split('\n');
  return lines.map((line) => line.replace(/(^|\s+)# .*/, '')).filter((line) => line !== '');
}

/** The lines of an `sh` block that can run on one machine. */
export function runnableLines(block: CodeBlock): string[] {
  return linesOf(block).filter((line) => {
    const command = line.replace(/^(\w+=\S+ )*/, '');
    if (FOREIGN.test(command)) return false;
    if (OURS.test(command)) return !OTHER_HOST.test(line);
    throw new Error(`${block.place}: shell-lines.ts does not know whether to run "${line}".`);
  });
}

/** The lines one after another, or all at once where each is for one host of a job. */
export function scriptOf(lines: readonly string[], port: number): string {
  if (!lines.some((line) => line.includes('--master'))) return lines.join('\n');
  const local = lines.map((line) => line.replace('--master node0', `--master 127.0.0.1:${port}`));
  const started = local.map((line) => `${line} & hosts="$hosts $!"`);
  return [...started, 'for host in $hosts; do wait $host; done'].join('\n');
}
