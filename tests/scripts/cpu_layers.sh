#!/usr/bin/env bash
# No file of the CPU back end depends on itself through others, and its scheduler depends on no other folder. The weak
# symbols through which it reaches the checker do not count. Arguments: lists of objects, with semicolons between.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
cd "$scratch"
export LC_ALL=C

mapfile -t objects < <(printf '%s\n' "$@" | tr ';' '\n' | grep '/backend/cpu/' | sort -u)
nm --print-file-name --extern-only "${objects[@]}" | sed -E 's|^.*/backend/cpu/([^:]+)\.o:[0-9a-f ]* (.) (.*)|\3 \2 \1|' | sort >symbols
join <(grep ' U ' symbols) <(grep ' [BDRT] ' symbols) | cut -d ' ' -f 3,5 | sort -u >uses

expect 0 "runtime/queue.c scheduler/threads.c" cat uses
expect 0 "" tsort uses
expect 1 "" grep -P '^scheduler/\S+ (?!scheduler/)' uses
