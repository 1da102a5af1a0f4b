#!/usr/bin/env bash
# The checker finds each fault at its line, once, and nothing in correct programs. Arguments: ambicc's folder, and the
# wave size.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"

PATH=$1:$PATH wave=$2
cd "$scratch"

build() { expect 0 "" ambicc --check --wave="$wave" "$@" -o program; }

for source in "$source_tree"/tests/cases/{correct,idioms}/* "$source_tree"/tests/dialect/programs/{graphs,launches,ptx,warps,wmma}.cu; do
    build "$source"
    expect 0 ok ./program
done

for source in "$source_tree"/tests/cases/{faulty,subtle}/*.cu; do
    build "$source"
    expect 1 "$source:$(grep -n '// BUG' "$source" | cut -d: -f1): ambi check:" ./program
    grep -q 'ambi check: 1 fault$' output
done
build "$source_tree/tests/cases/faulty/hardcoded_32.hip"
if ((wave == 32)); then expect 0 ok ./program; else expect 1 "want" ./program; fi

source=$source_tree/tests/check/seeded.cu
build "$source"
expect 0 ok ./program 0
grep -oE 'SEED\([0-9]+, \w+' "$source" | grep -v missed | tr '(,_' '  -' >seeds
while read -r _ number kind; do expect 1 "ambi check: $kind" ./program "$number"; done <seeds
(($(wc -l <seeds) >= 40))

# Saved as Windows saves it, in a folder with a space, and linked without --check.
mkdir -p "my tests/check"
cp -r "$source_tree/tests/dialect" "my tests"
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$source_tree/tests/check/hazards.hip"; } >"my tests/check/größe.hip"
expect 0 "" ambicc --check --wave="$wave" -c "my tests/check/größe.hip" -o hazards.o
expect 0 "" ambicc hazards.o -o program
export AMBI_CPU_DEVICES=2 AMBI_CHECK_JSON=reports.json
expect 0 ok ./program harmless
expect 0 "[]" cat reports.json
grep -noE '// [a-z-]+: \w+$' "$source_tree/tests/check/hazards.hip" | grep -v ambi-check | tr ':/' '  ' >hazards
while read -r line kind name; do
    expect 1 "größe.hip:$line: " ./program "$name"
    expect 0 "[\"$kind\"]" jq -c 'map(.kind)' reports.json
done <hazards
(($(wc -l <hazards) == 10))
expect 0 '["peerPointer",[0,0,0],0]' jq -c '.[0] | [.first.kernel, .first.thread, .offset]' reports.json

source=$source_tree/tests/check/memory_model.cu
build "$source"
grep -noE '// [a-z-]+: \w+$' "$source" | tr ':/' '  ' >faults
while read -r line kind name; do
    expect 1 "memory_model.cu:$line: " ./program "$name"
    expect 0 "[\"$kind\"]" jq -c 'map(.kind) | unique' reports.json
done <faults
(($(wc -l <faults) == 17))
expect 0 ok ./program

source=$source_tree/tests/check/ptx.cu
build "$source"
grep -noE '// [a-z-]+: \w+$' "$source" | tr ':/' '  ' >faults
while read -r line kind name; do
    expect 1 "ptx.cu:$line: " ./program "$name"
    expect 0 "true" jq "any(.kind == \"$kind\")" reports.json
done <faults
(($(wc -l <faults) == 4))
expect 0 ok ./program

# Kernels in a shared library, under a program that a plain compiler links.
source=$source_tree/tests/cases/faulty/missing_barrier.cu
expect 0 "" ambicc --check --wave="$wave" -Dmain=run -shared -Xcompiler -fPIC "$source" -o libfaulty.so
echo 'int run(); int main() { return run(); }' >caller.cpp
expect 0 "" c++ caller.cpp "$PWD/libfaulty.so" -o program
expect 1 "$source:$(grep -n '// BUG' "$source" | cut -d: -f1): ambi check:" ./program
