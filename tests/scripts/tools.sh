#!/usr/bin/env bash
# The programs' output and refusals, on the CPU back end. Argument: their folder.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
PATH=$1:$PATH

# holds FILTER COMMAND...: jq finds the filter true of the command's output.
holds() { "${@:2}" | jq --exit-status "$1"; }

expect 0 "Back end: cpu" ambi-info
expect 0 true holds '.backend == "cpu" and (.devices[0].wave_size | IN(32, 64)) and (.gemm_variants | length > 0)' ambi-info --json
expect 2 "usage: ambi-info" ambi-info --colour

expect 0 "33x20x9" ambi-bench gemm --shape 33x20x9
expect 0 true holds '(.device | length > 0) and ([.results[].layout] == ["NN", "NT", "TN", "TT"]) and
    all(.results[]; .type == "f32" and [.m, .n, .k] == [33, 20, 9] and .tflops > 0 and .error > 0 and .error < 1e-6)' \
    ambi-bench gemm --shape 33x20x9 --layout all --json
variants=$(ambi-info --json | jq --compact-output '[.gemm_variants[] | select(.input == "f64") | .name]')
expect 0 true holds "[.results[].variant] == $variants" ambi-bench gemm --shape 1x8x8 --type f64 --variant all --json
for data in uniform normal positive row-scaled; do
    expect 0 true holds ".results | length == 6 and all(.correct and .data == \"$data\")" \
        ambi-bench gemm --shape 20x24x40 --type={f32,split,tf32,f16,bf16,f64} --data $data --json
done

plot="$scratch/it's \`true\` \"a\".svg"
expect 0 "" ambi-bench gemm --shape 8x8x8 --shape 16x16x16 --plot "$plot"
expect 0 "ambi f32" cat "$plot"
expect 1 "gnuplot" env PATH="$1" ambi-bench gemm --shape 8x8x8 --plot "$plot"
expect 0 "</svg>" cat "$plot"
expect 1 "No such file" ambi-bench gemm --shape 8x8x8 --plot "$scratch/absent/plot.svg"
expect 0 true holds '[.results[] | select(.microseconds > 0) | .call] == ["launch", "copy", "event"]' ambi-bench overhead --json

expect 2 "name one benchmark" ambi-bench
expect 2 "'sort' is not" ambi-bench sort
for shape in 4x4 4x4x4x4 0x4x4 -4x4x4 4x4x4.5 99999999999999999999x1x1 ''; do
    expect 2 "is not MxNxK" ambi-bench gemm --shape "$shape"
done
expect 2 "--type 'int8'" ambi-bench gemm --type int8
expect 2 "--layout 'NC'" ambi-bench gemm --layout NC
expect 2 "--variant 'fastest'" ambi-bench gemm --variant fastest
expect 1 "out of memory" ambi-bench gemm --shape 2000000000x2000000000x2000000000
