name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  PARLOUR_INTERFACES: 127.0.0.1
  PARLOUR_CARD_SERVICE: "off"
  PARLOUR_SOUND: "off"

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Install as a player does
        run: python -m pip install --constraint constraints.txt .
      - name: Play from the install
        working-directory: ${{ runner.temp }}
        run: |
          parlour sim estates --players 4 --games 4
          parlour host estates --set round_limit=2 --bots 1 --start-at 2 --bot --level hard --pace 0
      - name: Run the checks
        # The tests, unlike the game, leave some files' encodings to Python.
        env:
          PYTHONUTF8: "1"
        run: python tools/check.py ${{ runner.os != 'Linux' && 'tests' || '' }}
      - name: Check the types as the other systems see them
        if: runner.os == 'Linux' && matrix.python == '3.11'
        run: |
          for system in win32 darwin; do
            .venv-check/bin/mypy --platform "$system" -p engine -p net -p game
          done

  linux-folder:
    # The oldest glibc on offer, so that the folder starts on SteamOS.
    runs-on: ubuntu-22.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: sudo apt-get update && sudo apt-get install --yes libportaudio2
      - run: python -m tools.bundle
      - run: dist/parlour-*/parlour sim estates --players 4 --games 4
      - uses: actions/upload-artifact@v4
        with:
          name: parlour-linux
          path: dist/*.tar.gz*
