# Builds the Windows zip and the Debian package. For a tag such as v0.2.0, it also puts them in a
# draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    container:
      image: debian:bookworm
      # Wine leaves processes that something must reap.
      options: --init
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build the Debian package
        run: tools/build-debian
      - name: Require the tag to name the version
        if: ${{ github.ref_type == 'tag' }}
        run: build/peril --version | grep -F "peril ${GITHUB_REF_NAME#v} "
      - name: Build the Windows zip, and test it under Wine
        run: tools/test-windows
      - name: Collect the packages
        run: |
          mkdir packages
          cp build/peril_*.deb build/windows/peril-*.zip packages
          cd packages
          sha256sum peril* >SHA256SUMS
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: packages
          if-no-files-found: error

  draft:
    if: ${{ github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: packages
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" packages/* --draft --verify-tag \
            --title "peril ${GITHUB_REF_NAME#v}" --notes "CHANGELOG.md says what changed."
