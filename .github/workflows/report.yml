# Runs the suite on each implementation and publishes the report to GitHub Pages.
# Set Settings > Pages > Source to "GitHub Actions" first. See docs/ci.md.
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
  # One job runs everything, because two runners may have different versions of a browser.
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # In another repository, put `--git URL webmcp-conform` in place of `--path harness`.
      - run: |
          rustup update stable
          cargo +stable install --locked --path harness
          npm install --prefix polyfill --ignore-scripts @mcp-b/webmcp-polyfill@5.1.0 jsdom@26.1.0
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends webkit2gtk-driver xvfb
      # Exit status 1 means that cases failed, which is what the report is there to show. Any other
      # failure ends the job, so only whole runs replace the published report.
      - run: |
          run() { webmcp-conform run --json "results/$1.json" "${@:2}" || [ $? -eq 1 ]; }
          run chrome --impl chromium --browser google-chrome
          polyfill=polyfill/node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js
          run mcp-b --polyfill "$polyfill" --browser google-chrome
          for host in firefox webkit jsdom; do run "mcp-b-$host" --polyfill "$polyfill" --impl "$host"; done
      - id: pages
        uses: actions/configure-pages@v6
      - run: |
          webmcp-conform report results --out site --url "$ADDRESS"
          cat site/summary.md >> "$GITHUB_STEP_SUMMARY"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: report
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
