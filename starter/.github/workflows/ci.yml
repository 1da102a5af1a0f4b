name: ci

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.backend }}
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - backend: cpu
            image: debian:12
            packages: pkg-config libboost-context-dev libglib2.0-dev libjansson-dev
          - backend: cuda
            image: nvidia/cuda:13.0.0-devel-ubuntu24.04
          - backend: hip
            image: debian:12
            packages: hipcc pkg-config libglib2.0-dev llvm-22-dev libdw-dev libzstd-dev libmsgpack-dev
    env:
      AMBI_REPOSITORY: ${{ vars.AMBI_REPOSITORY }}
      DEBIAN_FRONTEND: noninteractive
    steps:
      - run: apt-get update -qq && apt-get install -y -qq ca-certificates g++ make cmake git ${{ matrix.packages }}
      - uses: actions/checkout@v4
      - run: cmake -B build -DAMBI_BACKEND=${{ matrix.backend }} -DAMBI_REPOSITORY="$AMBI_REPOSITORY"
      - run: cmake --build build --parallel
      # These runners have no GPU. The CPU runs the kernel at NVIDIA's wave size and at AMD's, and
      # ambi-run executes AMD's machine code.
      - if: matrix.backend != 'cuda'
        run: ctest --test-dir build --output-on-failure
