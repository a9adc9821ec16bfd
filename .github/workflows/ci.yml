name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: rust:bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        check:
          [host, stack, lint, api, features, aarch64, portable, firmware, loops, constant-time, scaling, install, policy,
           avx512, releases, old-rustls, msrv, old-cpus, powerpc, i686, wasm, bare-metal, memory, fuzz]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # `releases` builds programs from the history
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*' && rustup component add clippy rustfmt
      - run: .ci/${{ matrix.check }}
