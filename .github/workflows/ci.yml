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
        # Not avx512: it needs a CPU that has it, or an emulator from outside the repository.
        check:
          [host, stack, lint, api, features, aarch64, portable, firmware, loops, constant-time, scaling, install, policy,
           msrv, old-cpus, powerpc, i686, wasm, bare-metal, memory, fuzz]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*' && rustup component add clippy rustfmt
      - run: .ci/${{ matrix.check }}
