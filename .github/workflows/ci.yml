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
    # Debian's Chromium is a plain package, and Ubuntu's is a snap.
    container: rust:1.100-bookworm
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      # The latest NetworkX needs a later Python than this Debian has. .ci/run installs one with this.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: apt-get update && apt-get install --yes python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run
