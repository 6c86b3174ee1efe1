name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  # Opens a pull request while changesets are waiting, and publishes once that is merged.
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends qemu-user
      - run: .ci/run
      - run: npx vitest run --config vitest.full.config.ts tools/release
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release
          title: Release packages
          commit: Release packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
