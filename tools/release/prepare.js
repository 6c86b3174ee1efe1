// The root's `prepare` script, which builds the repository when npm installs it from a git URL.
import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';

// npm also runs this a second time, and for `npx hccl` in a checkout. So does pnpm, after an install.
if (!existsSync('node_modules/.pnpm')) {
  // npm has put its own choice of versions here.
  rmSync('node_modules', { recursive: true, force: true });
  for (const command of ['npm run -s build', 'node tools/release/dist/cli.js fill-root']) {
    const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
    if (status !== 0) process.exit(status ?? 1);
  }
}
