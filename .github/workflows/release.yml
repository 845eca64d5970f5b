# Builds the programs and the npm packages. A version's tag also publishes them. See docs/ci.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A program needs a C library as new as the one that it was built with, so Linux builds on Debian 11.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, container: "rust:1.95-bullseye" }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:1.95-bullseye" }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: win32-x64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: ${{ !matrix.container }}
        run: rustup update stable --no-self-update && rustup default stable
      - name: Build, and run the suite on the model
        env:
          PLATFORM: ${{ matrix.platform }}
          # Windows does not come with the C runtime's library.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo install --locked --path harness --root built
          built/bin/webmcp-conform run --expectations expectations/reference.toml
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$(built/bin/webmcp-conform --version)" = "webmcp-conform ${GITHUB_REF_NAME#v}"
          fi
          cp LICENSE built/bin
          (cd built/bin && tar -czf "../../webmcp-conform-$PLATFORM.tar.gz" -- *)
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.platform }}
          path: webmcp-conform-*.tar.gz

  pack:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: program-*
          path: release
          merge-multiple: true
      - name: Pack, and run the suite in an empty project
        run: |
          for archive in release/*.tar.gz; do
            name=$(basename "$archive" .tar.gz)
            mkdir -p "binaries/${name#webmcp-conform-}"
            tar -xzf "$archive" -C "binaries/${name#webmcp-conform-}"
          done
          npm run pack -- --binaries binaries --out release
          (cd release && sha256sum -- *.tar.gz *.tgz >SHA256SUMS)
          cd "$(mktemp -d)"
          npm install "$GITHUB_WORKSPACE"/release/webmcp-conform-{linux-x64-,}[0-9]*.tgz
          npx webmcp-conform run
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release

  publish:
    needs: pack
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --notes "See CHANGELOG.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
      # The programs go first, so that the package that needs them is never there without them.
      - run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./webmcp-conform-[a-z]*.tgz ./webmcp-conform-[0-9]*.tgz; do npm publish --provenance "$tarball"; done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
