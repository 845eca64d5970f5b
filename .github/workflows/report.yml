# Runs the suite in shards and publishes the report to GitHub Pages.
# Set Settings > Pages > Source to "GitHub Actions" first. See docs/reports.md.
name: Conformance report

on:
  workflow_dispatch:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # In another repository, put `--git URL webmcp-conform` in place of `--path harness`.
      - run: |
          rustup update stable
          cargo +stable install --locked --root tool --path harness
      - uses: actions/upload-artifact@v4
        with:
          name: tool
          path: tool/bin/webmcp-conform

  run:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
        implementation:
          - name: chrome
            options: --impl chromium --browser google-chrome
          - name: mcp-b
            setup: npm install --prefix polyfill --ignore-scripts @mcp-b/webmcp-polyfill@5.1.0
            options: --polyfill polyfill/node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js --browser google-chrome
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: tool
          path: tool
      - if: matrix.implementation.setup
        run: ${{ matrix.implementation.setup }}
      # Exit status 1 means that cases failed, which is what the report is there to show.
      - run: |
          chmod +x tool/webmcp-conform
          tool/webmcp-conform run ${{ matrix.implementation.options }} --shard ${{ matrix.shard }}/4 \
            --json results/${{ matrix.implementation.name }}-${{ matrix.shard }}.json || [ $? -eq 1 ]
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.implementation.name }}-${{ matrix.shard }}
          path: results

  # It runs after a lost shard too, and flags the gap in the job's summary.
  report:
    needs: [build, run]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: tool
          path: tool
      - uses: actions/download-artifact@v4
        with:
          pattern: results-*
          path: results
      - run: |
          chmod +x tool/webmcp-conform
          tool/webmcp-conform report results --out site
          cat site/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  # Only a report with every shard replaces the published one.
  publish:
    needs: [run, report]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
