#!/usr/bin/env bash
# ambi-port as a user meets it: its formats, exit statuses, awkward files and patches. Argument: the program.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
port=$1
faulty=$source_tree/tests/cases/faulty/hardcoded_32.hip
cd "$scratch"

expect 0 "--format" "$port" --help
expect 0 "ambi-port 0." "$port" --version
expect 2 "no path" "$port"
expect 2 "text, json or sarif" "$port" --format xml .
expect 2 "--nonsense" "$port" --nonsense .
expect 2 "neither" "$port" --diff --format json .
expect 0 "cpu: should build unchanged" "$port" "$source_tree/examples"
expect 1 "hardcoded_32.hip:16:23: \`threadIdx.x % 32\` assumes a wave of 32 lanes" "$port" "$faulty"
expect 1 "hip: will not build unchanged with ambicc, because of Thrust" "$port" "$source_tree/tests/port/cases/hazards.cu"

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
cp "$source_tree"/tests/cases/correct/* "before/a folder"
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
