# Plays one long run on eight machines. It needs the same variables as github.yml.
name: A million episodes

on: workflow_dispatch

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  play:
    runs-on: ubuntu-latest
    container: debian:bookworm
    strategy:
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PERIL_REPOSITORY }}
          ref: ${{ vars.PERIL_REF }}
          path: .peril
      - uses: actions/cache@v4
        with:
          path: .peril/build/peril
          key: peril-${{ vars.PERIL_REF }}
      - run: .peril/tools/build --unless-built
      - run: .peril/build/peril run levels --episodes 1000000 --shard ${{ matrix.shard }}/8 --out shard
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard

  merge:
    needs: play
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PERIL_REPOSITORY }}
          ref: ${{ vars.PERIL_REF }}
          path: .peril
      - uses: actions/cache@v4
        with:
          path: .peril/build/peril
          key: peril-${{ vars.PERIL_REF }}
      - run: .peril/tools/build --unless-built
      - uses: actions/download-artifact@v4
        with:
          path: shards
      - run: .peril/build/peril merge shards --out runs
      - uses: actions/upload-artifact@v4
        with:
          name: runs
          path: runs
