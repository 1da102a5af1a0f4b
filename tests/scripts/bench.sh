#!/usr/bin/env bash
# ambi-bench's output and refusals, on the CPU back end. Argument: its folder.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
PATH=$1:$PATH

# holds FILTER COMMAND...: jq finds the filter true of the command's output.
holds() { "${@:2}" | jq --exit-status "$1"; }
export XDG_CONFIG_HOME="$scratch/settings"
unset AMBI_GEMM_TUNING
quickly=(ambi-bench gemm --seconds 0.001)

expect 0 "33x20x9" "${quickly[@]}" --shape 33x20x9
expect 0 true holds '(.device | length > 0) and ([.results[].layout] == ["NN", "NT", "TN", "TT"]) and
    all(.results[]; .type == "f32" and [.m, .n, .k] == [33, 20, 9] and .tflops > 0 and .error > 0 and .error < 1e-6)' \
    "${quickly[@]}" --shape 33x20x9 --layout all --json
# This processor may lack the instructions of some.
variants=$(ambi-info --json | jq --compact-output '[.gemm_variants[] | select(.input == "f64" and .precision != "split") | .name]')
expect 0 true holds "[.results[].variant] | . - $variants == [] and all(($variants - .)[]; test(\"avx\"))" "${quickly[@]}" --shape 1x8x8 --type f64 --variant all --json

plot="$scratch/it's \`true\` \"a\".svg"
expect 0 "" "${quickly[@]}" --shape 8x8x8 --shape 16x16x16 --plot "$plot"
expect 0 "ambi f32" cat "$plot"
expect 1 "gnuplot" env PATH="$1" ambi-bench gemm --shape 8x8x8 --plot "$plot"
expect 0 "</svg>" cat "$plot"
expect 1 "No such file" ambi-bench gemm --shape 8x8x8 --plot "$scratch/absent/plot.svg"
expect 0 true holds '[.results[] | select(.microseconds > 0) | .call] == ["launch", "copy", "event"]' ambi-bench overhead --json

expect 2 "name one benchmark" ambi-bench
expect 2 "'sort' is not" ambi-bench sort
for shape in 4x4 4x4x4x4 0x4x4 -4x4x4 4x4x4.5 99999999999999999999x1x1 ''; do
    expect 2 "is not MxNxK" "${quickly[@]}" --shape "$shape"
done
expect 2 "--type 'int8'" ambi-bench gemm --type int8
expect 2 "--layout 'NC'" ambi-bench gemm --layout NC
expect 2 "--variant 'fastest'" ambi-bench gemm --variant fastest
expect 1 "out of memory" ambi-bench gemm --shape 2000000000x2000000000x2000000000
expect 2 "--data 'gelu:cheese'" ambi-bench gemm --data gelu:cheese
expect 2 "--seconds '0'" ambi-bench gemm --seconds 0
expect 1 "none of these variants" "${quickly[@]}" --shape 8x8x8 --type f64 --variant '*bf16*' --variant '*_f16*'

# A full disk: a device that takes nothing, and a limit on each file's size that only the picture exceeds.
expect 1 "No space left" "${quickly[@]}" --shape 8x8x8 --plot /dev/full
with_small_files() (trap '' XFSZ && ulimit -f 4 && "$@")
expect 1 "File too large" with_small_files "${quickly[@]}" --shape 8x8x8 --plot "$plot"
expect 0 "</svg>" cat "$plot"
expect 1 "" compgen -G "$scratch/*.svg.*"

expect 0 true holds '.results | length == 96 and all(.correct) and (map(.data) | unique | length == 16)' \
    "${quickly[@]}" --shape 20x24x40 --type={f32,split,tf32,f16,bf16,f64} --data all --json
expect 0 true holds '.results[0] | .data == "gelu:normal" and .correct' \
    "${quickly[@]}" --shape 9x9x2100 --layout TT --data gelu:normal --json
for epilogue in bias relu gelu; do
    expect 0 true holds ".results | length == 2 and all(.correct and .epilogue == \"$epilogue\")" \
        "${quickly[@]}" --shape 20x24x4 --type f32 --type bf16 --epilogue $epilogue --json
done
expect 2 "f64 takes no --epilogue" ambi-bench gemm --type f64 --epilogue bias
expect 0 true holds '.results | length == 12 and all(.correct and .layout == "NT") and (map(.scales) | unique | length == 4) and
    (map(select(.error == 0) | [.type, .scales]) == [["i8", "none"]])' \
    "${quickly[@]}" --shape 9x130x260 --type={fp8,e5m2,i8} --scales all --json
expect 2 "i8 takes no --epilogue without --scales" ambi-bench gemm --type i8 --epilogue bias
expect 2 "--scales 'channel'" ambi-bench gemm --scales channel

shapes="$scratch/my shapes.csv"
# lists TEXT: a file of this text gives the two rows below.
lists() {
    printf '%b' "$1" >"$shapes"
    expect 0 true holds '[.results[] | [.type, .m, .n, .k, .layout, .batch, .beta, .correct]] ==
        [["f64", 3, 4, 1024, "NT", 5, 0.5, true], ["f32", 8, 7, 6, "NN", 1, 0, true]] and
        (.results[0].peer == null or (.results | all(.peer_error < 1e-6)) and .summary[0].count == 2)' \
        "${quickly[@]}" --shapes "$shapes" --json
}
lists 'type,m,n,k,layout,batch,beta\nf64,3,4,1024,NT,5,0.5\nf32,8,7,6,NN,1,0'
lists '\xEF\xBB\xBF"Type","M","N","K","Layout","Batch","Beta"\r\n"F64",3,4,"1,024",nt,5.0,5E-01\r\n,,,,,,\r\n, 8, 7, 6,,,\r\n'
lists ';;\nnote;k;n;m;type;layout;beta;batch\n"a ""long"";\nnote";1.024;4;3;f64;NT;0,5;5\ncafé;6;7;8\n\n'
lists 'm\tn\tk\ttype\tlayout\tbatch\tbeta\r3\t4\t1024\tf64\tNT\t5\t.5\r8\t7\t6\r'

# refuses WORDS TEXT
refuses() {
    printf '%b' "$2" >"$shapes"
    expect 2 "$1" ambi-bench gemm --shapes "$shapes"
}
refuses "my shapes.csv: row 3: n is 'x'" 'm,n,k\n1,1,1\n1,x,1\n'
refuses "row 2: k is ''" 'm,n,k\n1,1\n'
refuses "row 2: m is '1.5'" 'm,n,k\n1.5,1,1\n'
refuses "row 2: it has more than the 3 cells" 'm,n,k\n8,192,1,1\n'
refuses "row 2: type is 'int4'" 'type,m,n,k\nint4,1,1,1\n'
refuses "row 2: beta is 'nan'" 'm,n,k,beta\n1,1,1,nan\n'
refuses "row 2: a quote is never closed" 'm,n,k\n"1,1,1\n'
refuses "row 1: no column is named m" 'f32,1,1,1\n'
refuses "row 1: no column is named m" ''
refuses "two columns named M" 'm,n,k,M\n'
refuses "lists no shapes" 'm,n,k\n'
refuses "not plain text" '\xFF\xFEm\0,\0'
expect 2 "No such file" ambi-bench gemm --shapes "$scratch/absent.csv"

expect 0 true holds '.results | all(.correct and .variant == "split_f64") and map(.fallback_tiles) == [0, 1]' \
    "${quickly[@]}" --shape 20x24x40 --type split64 --variant split_f64 --data normal --data nan --json

tune=(ambi-bench tune --type f64 --seconds 0.0001)
expect 0 "[1/13] f64 NN 1 of 5x6x7" "${tune[@]}" --shape 5x6x7
tuned=$(echo "$XDG_CONFIG_HOME"/ambi/*)
expect 0 "NN 5 6 7 1" cat "$tuned"
expect 1 "" grep ignored <("${quickly[@]}" --shape 8x8x8 2>&1)
sed -i 's/NN 5 6 7/NN 5 6 8/' "$tuned"
expect 0 "is ignored: it is damaged" "${quickly[@]}" --shape 8x8x8
expect 0 "absent is ignored: No such file" env AMBI_GEMM_TUNING="$scratch/absent" "${quickly[@]}" --shape 8x8x8
expect 1 "Not a directory" env AMBI_GEMM_TUNING="$tuned/below/file" "${tune[@]}"
expect 2 "tune does not take --plot" ambi-bench tune --plot "$plot"
