#!/usr/bin/env bash
# Programs that ambicc builds for the CPU give a GPU's answers. Arguments: ambicc's folder, the wave size, and 1 if
# the BLAS was built.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"

PATH=$1:$PATH wave=$2 has_blas=$3 cases=$source_tree/tests/cases
cd "$scratch"

build() { expect 0 "" ambicc --wave="$wave" "$@"; }

passes() {
    expect 0 "" timeout 120 "$@"
    [[ $(tail -n 1 output) == ok ]] || { cat output && exit 1; }
}

# A sanitizer keeps its own account of memory, and finds an overrun that a GPU forgives.
echo "int read(int *p) { return *p; }" >probe.cu
build -c probe.cu
if nm probe.o | grep -q __asan; then skipped=' launch_queue_memory.cu small_overrun.cu '; else skipped=''; fi

for source in "$cases"/behaviour/*; do
    read -ra flags < <(sed -n '1s|^// flags:||p' "$source" && echo)
    if [[ $skipped == *" ${source##*/} "* ]]; then
        echo "skipped ${source##*/}: under AddressSanitizer"
        continue
    fi
    if [[ $source == */blas_* ]] && ((!has_blas)); then
        echo "skipped ${source##*/}: the BLAS was not built"
        continue
    fi
    build "${flags[@]}" "$source" -o program
    if [[ $source == *launch_queue* ]]; then passes ./program 20000; else passes ./program; fi
done

build -Wall -Wextra -Wshadow -Werror "$source_tree/tests/kernel/paths.hip" -o program
passes ./program
build -Wall -Wextra -Werror --lockstep -DLOCKSTEP "$source_tree/tests/kernel/paths.hip" -o program
passes ./program
build "$source_tree/tests/kernel/attributes.cu" -o program
passes ./program

build "$cases"/scripts/constant_in_header/*.cu -o program
passes ./program

if [[ ! $skipped ]]; then
    build -shared -Xcompiler -fPIC "$cases/scripts/dlclose/lib.cu" -o lib.so
    expect 0 "" cc "$cases/scripts/dlclose/main.c" -o program -ldl
    passes ./program ./lib.so
fi
