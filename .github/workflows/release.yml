name: Wheels and binaries

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - run: cargo install --locked --path crates/breadth-cli --root dist
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out wheels
          manylinux: "2_28"
          rust-toolchain: "1.100"
      - name: Run the main job with each
        run: |
          dist/bin/breadth path examples/ferries.csv Harbour Lighthouse
          python -m pip install wheels/*.whl
          python -m breadth path examples/ferries.csv Harbour Lighthouse
      - uses: actions/upload-artifact@v7
        with:
          name: breadth-${{ matrix.os }}
          path: |
            dist/bin
            wheels
