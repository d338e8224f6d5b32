name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    env:
      # Pinned, since clippy's lints and the JSON behind the API snapshot change between versions.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      # The provider's tests take newer versions of OpenSSL from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run --thorough

  # The job above reaches AArch64 only through qemu.
  arm:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 120
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test
      - run: cargo test --release --package probes --test vectors --test residue
      - run: cargo xtask bench --seconds 5 | tee --append "$GITHUB_STEP_SUMMARY"
        shell: bash
