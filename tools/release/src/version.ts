import applyReleasePlan from '@changesets/apply-release-plan';
import getReleasePlan from '@changesets/get-release-plan';
import writeChangeset from '@changesets/write';
import { getPackages } from '@manypkg/get-packages';
import { read as readConfig } from '@changesets/config';
import { checkContract, recordContract } from './released.js';
import { editManifest, manifestOf } from './workspace.js';

const CONTRACT = '@hcomm/plugin-api';
const OPS = '@hccl/ops';
const HCOMM = '@hcomm/coll-comm-mgr';

const isInitial = (version: string): boolean => version.startsWith('0.');
const breakingBumpOf = (version: string): 'minor' | 'major' =>
  isInitial(version) ? 'minor' : 'major';

/** `changeset version`, but a break of the contract is a break of every package that is built on it. */
export async function version(root: string): Promise<void> {
  const { abiHasRisen } = checkContract(root);
  const workspace = await getPackages(root);
  const published = workspace.packages.filter(({ packageJson }) => !packageJson.private);
  const folderOf = (name: string): string =>
    published.find(({ packageJson }) => packageJson.name === name)!.dir;

  const asked = (await getReleasePlan(root)).releases.find(({ name }) => name === CONTRACT);
  const breaks =
    abiHasRisen || (asked && ['major', breakingBumpOf(asked.oldVersion)].includes(asked.type));
  if (breaks) {
    const affected = new Map([[CONTRACT, manifestOf(folderOf(CONTRACT)).version]]);
    // The loop lengthens the map.
    for (const [used] of affected) {
      for (const { name, version, ...manifest } of published.map((each) => each.packageJson)) {
        const needs = { ...manifest.dependencies, ...manifest.peerDependencies };
        if (used in needs) affected.set(name, version);
      }
    }
    const releases = [...affected].map(([name, old]) => ({ name, type: breakingBumpOf(old) }));
    const summary = `\`${CONTRACT}\` has a breaking change. **To upgrade:** update all \`@hccl\` and \`@hcomm\` packages together.`;
    await writeChangeset({ summary, releases }, root);
  }

  const plan = await getReleasePlan(root);
  for (const release of plan.releases) {
    // Changesets takes a package to 1.0 as soon as a peer of its leaves the range.
    const wantsMajor = plan.changesets
      .flatMap(({ releases }) => releases)
      .some(({ name, type }) => name === release.name && type === 'major');
    if (release.type !== 'major' || wantsMajor || !isInitial(release.oldVersion)) continue;
    release.type = 'minor';
    release.newVersion = `0.${Number(release.oldVersion.split('.')[1]) + 1}.0`;
  }
  await applyReleasePlan(plan, workspace, await readConfig(root, workspace));

  if (breaks) {
    const range = `workspace:>=${manifestOf(folderOf(HCOMM)).version}`;
    editManifest(folderOf(OPS), ({ peerDependencies }) => ({
      peerDependencies: { ...peerDependencies, [HCOMM]: range },
    }));
  }
  if (breaks || asked) recordContract(root);
}
