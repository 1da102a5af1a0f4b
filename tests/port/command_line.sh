#!/usr/bin/env bash
# ambi-port as a user meets it: its formats, exit statuses, awkward files and patches. Arguments: the program,
# and the library made of interrupter.c.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
port=$1 interrupter=$2
faulty=$source_tree/tests/cases/faulty/hardcoded_32.hip
cd "$scratch"

expect 0 "--format" "$port" --help
expect 0 "ambi-port 0." "$port" --version
expect 2 "no path" "$port"
expect 2 "text, json or sarif" "$port" --format xml .
expect 2 "--nonsense" "$port" --nonsense .
expect 2 "neither" "$port" --diff --format json .
expect 0 "0 findings" "$port" "$source_tree/examples"
expect 0 "cpu: should build unchanged" "$port" "$source_tree/starter"
expect 1 "hardcoded_32.hip:16:23: \`threadIdx.x % 32\` assumes a wave of 32 lanes" "$port" "$faulty"
expect 1 "hip: will not build unchanged with ambicc, because of cutlass/cutlass.h" "$port" "$source_tree/tests/port/cases/hazards.cu"

# The verdict says what the tables cannot tell.
printf '#include <zlib.h>\n#ifdef FAST\n#include <cutlass/cutlass.h>\n#endif\n__nv_fp128_t x;\nint y = CUDA_OWN;\n' >doubts.cu
echo '#define CUDA_OWN 1' >own.h
for words in "cuda: nothing is known to stop ambicc, but these could not be judged zlib.h, which is not in the tree, on line 1" \
    "cutlass/cutlass.h, if a build flag leads to it, on line 3" "__nv_fp128_t, which no table lists, on line 5"; do
    expect 1 "$words" "$port" doubts.cu own.h
done
"$port" --format json doubts.cu own.h >doubts.json || true
expect 0 "[1,3,3]" jq --compact-output '[.summary[].unjudged | length]' doubts.json

# What cannot be read is named, and the rest is still read, once.
mkdir -p tree/sub
cp "$faulty" tree/good.hip
ln -s .. tree/sub/loop
ln -s good.hip tree/another_name.hip
ln -s self.cu tree/self.cu
printf 'a\0b' >tree/binary.cu
printf '\xff\xfea\0' >tree/wide.cu
truncate --size 65M tree/huge.cu
printf '(%.0s' {1..1001} >tree/deep.cu
mkfifo tree/pipe.cu
for words in "missing: No such file" "binary.cu: is a binary file" "wide.cu: is UTF-16" "huge.cu: is over 64 MiB" \
    "deep.cu:1: brackets nest more than 1000" "pipe.cu: is not a regular file" "self.cu: Too many levels" \
    "tree/good.hip:16:23" "1 finding in 1 file"; do
    expect 2 "$words" "$port" missing tree
done
if [[ $EUID != 0 ]]; then
    install --mode 0 "$faulty" locked.hip
    expect 2 "locked.hip: " "$port" locked.hip
fi

# Paths and source text stay text.
odd=$'a "b" \\ %20 #?\n\xc3\xa9.cu'
mkdir odd
printf '__device__ int f(int *a) { return __any_sync(~0u, a[0]) + (threadIdx.x + a["\\"\xff"[0]]) %% 32; }\n' >"odd/$odd"
expect 1 'odd/a "b" \ %20 #?\x0a' "$port" odd
"$port" --format json odd >report.json || true
# shellcheck disable=SC2016
expect 0 true jq --arg path "odd/$odd" '.findings[0] | .file == $path and .line == 1 and .rule == "full-mask"' report.json
expect 0 true jq '.summary.hip.builds and (.findings[1].message | contains("�"))' report.json
"$port" --format sarif odd >report.sarif || true
expect 0 '"2.1.0" "odd/a%20%22b%22%20%5C%20%2520%20%23%3F%0A%C3%A9.cu" "full-mask"' jq '.version, (.runs[0] |
    .results[0].locations[0].physicalLocation.artifactLocation.uri, .tool.driver.rules[.results[0].ruleIndex].id)' report.sarif

# The patch and --write give the same bytes, keep modes and links, and leave what lies outside.
mkdir -p "before/a folder" outside
cp --no-preserve=mode "$source_tree"/tests/cases/correct/* "before/a folder"
printf '\xef\xbb\xbf#include <cuda.h>\r\nint e = cudaFree(0);' >before/windows.cu
echo 'int e = cudaFree(0);' | tee outside/linked.cu >"before/$odd"
chmod 751 before/windows.cu
ln -s windows.cu before/link.cu
ln -s ../outside/linked.cu before/outside.cu
for copy in patched applied written; do cp -a before $copy; done
(cd before && "$port" --diff . >../change.patch)
patch --quiet --binary --directory patched -p1 <change.patch
git -C applied init --quiet
git -C applied apply --whitespace nowarn ../change.patch
expect 0 "converted 18 files" "$port" --write written
diff -r --no-dereference patched written
diff -r --no-dereference --exclude .git applied written
cmp written/windows.cu <(printf '\xef\xbb\xbf#include <ambi/ambi.h>\r\nint e = ambiFree(0);')
expect 0 "751" stat --format %a written/windows.cu
expect 0 "cudaFree" cat outside/linked.cu
expect 0 "converted 0 files" "$port" --write written
expect 0 "converted 1 file" "$port" --write written/outside.cu
expect 0 "symbolic link" stat --format %F written/outside.cu

# new_program FOLDER: a header, a short file and a long one, which only build if all or none are converted.
new_program() {
    mkdir "$1"
    printf '#pragma once\n#include <cuda_runtime.h>\n' >"$1/common.h"
    printf '#include "common.h"\nint e = cudaFree(0);\n' | tee "$1/d.cu" >"$1/e.cu"
    printf '// padding\n%.0s' {1..3000} >>"$1/e.cu"
}
new_program untouched
new_program whole
expect 0 "converted 3 files" "$port" --write whole

# A file that must not be replaced is named, and its program keeps the vendor's header.
new_program protected
chmod a-w protected/d.cu
ln protected/e.cu twin
for words in "d.cu: note: the file is read-only" "e.cu: note: the file has another hard link"; do
    expect 0 "$words" "$port" --write protected
done
diff -r untouched protected
[[ protected/e.cu -ef twin ]]

# A write that fails or is stopped changes nothing, and leaves nothing behind.
new_program stopped
with_small_files() (ulimit -f 8 && "$@")
expect 2 "e.cu: File too large; no file is converted" with_small_files "$port" --write stopped
diff -r untouched stopped
# at_call FUNCTION COUNT SIGNAL COMMAND...: the command gets the signal as it makes that call.
at_call() { ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$interrupter STOP_AT="$1 $2 $(kill -l "$3")" "${@:4}"; }
expect 143 "" at_call fsync 2 TERM "$port" --write stopped
diff -r untouched stopped
expect 143 "" at_call rename 3 TERM "$port" --write stopped
diff -r whole stopped

# Killed at any step, it is finished by the next run.
for step in "fsync 2" "rename "{1..4}; do
    rm -rf killed
    new_program killed
    expect 137 "" at_call "${step% *}" "${step#* }" KILL "$port" --write killed
    expect 0 "" "$port" --write killed
    diff -r whole killed
done
new_program edited
expect 137 "" at_call rename 3 KILL "$port" --write edited
echo '// an edit' >>edited/e.cu
expect 2 "e.cu: an interrupted --write has yet to convert it" "$port" --write edited/common.h edited/d.cu
expect 0 "e.cu: note: the file has changed" "$port" --write edited
expect 0 "// an edit" cat edited/e.cu
