#!/usr/bin/env bash
# Per-thread default streams hold in each dialect, in either vendor's spelling.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/../scripts/ambicc_support.sh"
program=$source_tree/tests/backend/per_thread.cu

# Unoptimised, so that the two files' inline functions meet in the linker.
expect 0 "" ambicc "$arch" -O0 -DLEGACY -c "$program" -o legacy.o
for form in "ambi --default-stream=per-thread" "cuda -fgpu-default-stream=per-thread" "hip -default-stream=per-thread"; do
    read -r dialect option <<<"$form"
    expect 0 "" ambicc "$arch" -O0 -Wall -Werror --dialect="$dialect" "$option" "$program" legacy.o -o streams
    runs "5 nodes, 6 bumps, legacy: 0 1 1" ./streams
done
