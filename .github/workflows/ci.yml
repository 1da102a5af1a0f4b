name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  matrix:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        leg: [cpu-wave32, cpu-wave64, cpu-sanitized, cpu-checked, cuda13, cuda12, hip-debian, hip-rocm6, hip-rocm7, lint]
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ci/test "$LEG"
        env:
          LEG: ${{ matrix.leg }}

  # Each needs a self-hosted runner with that label, and the repository variable set to true. Pull requests never
  # run there.
  nvidia-card:
    if: vars.AMBI_NVIDIA_RUNNER == 'true' && github.event_name == 'push'
    runs-on: [self-hosted, nvidia]
    steps:
      - uses: actions/checkout@v4
      - run: AMBI_REQUIRE_DEVICE=1 ci/test cuda

  amd-card:
    if: vars.AMBI_AMD_RUNNER == 'true' && github.event_name == 'push'
    runs-on: [self-hosted, amd]
    steps:
      - uses: actions/checkout@v4
      - run: AMBI_REQUIRE_DEVICE=1 ci/test hip
