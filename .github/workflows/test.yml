# The README's test command. These runners have no card, so CUDA is compiled and its tests are skipped.
name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  cpu:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git && git config --global safe.directory '*'
      - uses: actions/checkout@v4
      - run: scripts/test
      - run: scripts/lint

  cuda:
    runs-on: ubuntu-latest
    container: nvidia/cuda:13.0.0-devel-ubuntu24.04
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test
