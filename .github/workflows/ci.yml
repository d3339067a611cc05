# Tests every push. A tag such as v1.2.3 is also built, released, and put on Pages. It must be
# the version in Cargo.toml. Before the first tag, set the source of Pages to GitHub Actions in the
# repository's settings, and let tags that match v* deploy to the github-pages environment.
name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The referee's tests run programs in Python.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked

  build:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    strategy:
      matrix:
        include:
          - os: ubuntu-latest
            targets: aarch64-unknown-linux-gnu wasm32-unknown-unknown
          - os: macos-latest
            targets: x86_64-apple-darwin
            flags: --servers-only
          - os: windows-latest
            targets: x86_64-pc-windows-msvc
            flags: --servers-only
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update && rustup default stable
      - run: rustup target add ${{ matrix.targets }}
      - run: python release/build.py --tag "$GITHUB_REF_NAME" ${{ matrix.flags }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          # The release gets one list for all the systems.
          path: |
            dist/*
            !dist/SHA256SUMS

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum -- puzzle* playground.html >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist-ubuntu-latest
      - run: mkdir site && cp playground.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
