#!/bin/sh
# The host's linker, for programs that CMake links as CUDA.
exec @HOST_LINKER@ "$@"
