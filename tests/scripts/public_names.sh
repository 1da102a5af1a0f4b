#!/usr/bin/env bash
# The headers and libraries give all that toolchains/package lists, and no library offers a symbol that it does not.
# Arguments: ambicc, the back end, and the libraries' files.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
ambicc=$1 backend=$2 lists=$source_tree/toolchains/package
cd "$scratch"
export LC_ALL=C

status=0
none() {
    [[ $2 ]] || return 0
    echo "FAILED: $1: ${2//$'\n'/ }"
    status=1
}

(cd "$source_tree/include" && printf '#include <%s>\n' ambi/*.h) >headers.cu
{
    "$ambicc" -E -Xcompiler -dD headers.cu
    cc -E -w -dD -fpreprocessed "$source_tree/mpi/include/ambi/mpi.h" # which needs no MPI to read
} | sed -E 's/^(#define \w+).*/\1/' | grep -oE '\w+' | sort -u >names
none "gone from the headers" "$(grep -v '^#' "$lists/names.txt" | sort | comm -23 - names)"

for file in "${@:3}"; do
    library=${file##*/libambi_} library=${library%%.*}
    if [[ $file == *.a ]]; then table=--extern-only; else table=--dynamic; fi
    nm $table --defined-only "$file" | awk 'NF == 3 && $3 !~ /^__(odr_)?asan/ { print $3 }' | sort -u >defined
    sed -nE "s/\*/.*/; s/^$library +([^ ]+)( .*$backend.*)?$/\1/p" "$lists/symbols.txt" >listed
    none "gone from $file" "$(while read -r symbol; do grep -qx "$symbol" defined || echo "$symbol"; done <listed)"
    # An archive cannot hide its internals.
    none "offered by $file but not in symbols.txt" \
        "$(if [[ $file == *.a ]]; then comm -12 defined names; else cat defined; fi | grep -vxf listed || true)"
done
exit $status
