# shellcheck shell=bash
# Sourced by the generator's tests, whose arguments are ambi-generate and a C++ compiler. They run in a copy of the tree.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/support.sh"
generator=$1 compiler=$2
export LC_ALL=C

mkdir "$scratch/tree"
cp -r "$source_tree"/{backend,compat,docs,include,toolchains,tools} "$scratch/tree"
cd "$scratch/tree" || exit

generate() { "$generator" "--compiler=$compiler" "$@" .; }
restore() { cp "$source_tree/$1" "$1"; }
