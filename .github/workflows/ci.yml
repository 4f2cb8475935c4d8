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
    timeout-minutes: 40
    # Debian has Chromium and Firefox as plain packages. ThreadSanitizer needs setarch.
    container:
      image: node:22-bookworm
      options: --security-opt seccomp=unconfined --shm-size 2g
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
