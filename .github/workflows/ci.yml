name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Pinned, since a new compiler brings new lints and other loops.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        check:
          [host, lint, api, features --all, loops, resources --all, constant-time --all, traces,
           firmware --all, releases,
           targets release, targets msrv, targets memory, targets portable, targets aarch64, targets i686,
           targets stack, targets powerpc, targets old-cpus, avx512 --all, old-rustls, install, wasm, cross-builds, fuzz]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # `releases` reads the history
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*' && rustup component add clippy rustfmt
      - run: .ci/${{ matrix.check }}

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - run: cargo test --workspace --locked

  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: cargo build --workspace --release --all-features --locked
      - run: cargo test --workspace --locked

  benchmark:
    if: github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.system }}
    container: rust:1.95.0-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: apt-get -qq update && apt-get -qq install jq nodejs
      - run: benches/run >>"$GITHUB_STEP_SUMMARY"
