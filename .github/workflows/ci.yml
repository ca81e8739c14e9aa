name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The runner has Chrome and Firefox already.
  check:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: >-
          sudo apt-get update && sudo apt-get install -y --no-install-recommends
          ffmpeg webkit2gtk-driver xvfb libgl1-mesa-dri libegl1 libgl1 libgles2 libpci3
      - run: CHROME_PATH="$(command -v google-chrome)" bash .ci/run

  # These runs have not been tried yet.
  other-systems:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm start
      - run: npm test
      - run: npm run check:package
