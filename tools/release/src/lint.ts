import { readFileSync } from 'node:fs';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';

/** What publint and arethetypeswrong find in a tarball, and the files that it must not lack. */
export async function lintTarball(path: string): Promise<string[]> {
  const bytes = new Uint8Array(readFileSync(path));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
  const problems = messages.map((message) => `publint: ${formatMessage(message, pkg)}`);

  const contents = createPackageFromTarballData(bytes);
  for (const file of ['README.md', 'LICENSE']) {
    if (!contents.fileExists(`/node_modules/${contents.packageName}/${file}`)) {
      problems.push(`It has no ${file}.`);
    }
  }

  const analysis = await checkPackage(contents);
  if (analysis.types) {
    const found = analysis.problems.map((each) => `arethetypeswrong: ${JSON.stringify(each)}`);
    problems.push(...found);
  } else if ('main' in pkg) {
    problems.push('It has no declarations. Run `npm run build`.');
  }
  return problems;
}
