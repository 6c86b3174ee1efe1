# Builds and tests on each system. A release publishes the very addons that these jobs have tested.
name: Platforms

on: workflow_call

permissions:
  contents: read

env:
  # No launcher, shell or signal of one system is needed for these.
  TESTS: tools/integration/test/operators packages/ops packages/plugin-api

jobs:
  addon:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-latest }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: linuxmusl-x64, runner: ubuntu-latest, container: 'node:20-alpine' }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: darwin-arm64, runner: macos-latest }
    steps:
      - if: matrix.container
        run: apk add g++ git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: ${{ !matrix.container }}
        uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run -s setup && npm run -s compile
      - if: startsWith(matrix.platform, 'linux-')
        uses: mamba-org/setup-micromamba@v2
      - if: startsWith(matrix.platform, 'linux-')
        run: node tools/release/dist/cli.js prebuild
      - run: npx vitest run $TESTS tools/integration/test/faults/detection.test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: packages/base-comm/prebuilds/${{ matrix.platform }}/hcomm.node
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run -s setup && npm run -s compile
      - run: node apps/cli/bin/hccl.js doctor
      - run: npx vitest run tools/integration/test/operators/property.test.ts -t 'on hosts'
