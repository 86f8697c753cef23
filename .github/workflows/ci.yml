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
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes nodejs npm python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run
