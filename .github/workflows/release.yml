name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  # Apart from `release`, so that what the tests install never holds the right to publish.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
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

  platforms:
    uses: ./.github/workflows/platforms.yml

  # Opens a pull request while changesets are waiting, and publishes once that is merged.
  release:
    needs: [check, platforms]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      # npm exchanges this run's identity for the right to publish. No token is stored.
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          # Trusted publishing needs npm 11.5.1, which Node.js has since 24.5.
          node-version: ^24.5
      - uses: actions/download-artifact@v4
        with:
          path: .cache/tested
      - run: npm run -s setup
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:trusted
          title: Release packages
          commit: Release packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
