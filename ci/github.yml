# Gates pull requests on balance. Copy it to .github/workflows/balance.yml, and set the repository
# variables PERIL_REPOSITORY (owner/name) and PERIL_REF (a commit or a tag) to your copy of peril.
name: Balance

on: pull_request

permissions:
  contents: read

env:
  SCENARIOS: levels
  BASELINE: levels/baseline.json

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:bookworm
    defaults:
      run:
        shell: bash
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
      - name: Build peril, unless it was cached
        run: .peril/tools/build --unless-built
      - name: Check
        run: .peril/build/peril check "$SCENARIOS" --baseline "$BASELINE" --out balance
      - name: Show the verdict
        if: ${{ !cancelled() && hashFiles('balance/summary.md') != '' }}
        run: cat balance/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: balance
          path: balance
