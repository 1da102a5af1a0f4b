#!/usr/bin/env bash
# ambi-bench memory's output and refusals. Argument: the program.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"

for count in 1 40001; do
    "$1" memory --count $count --json | jq --exit-status "[.results[].kernel] == [\"sum\", \"scan\", \"transpose\"] and
        all(.results[]; .count == $count and .gbps > 0 and .error < 1e-5) and .results[2].peer_gbps > 0"
done
expect 2 "--count '0'" "$1" memory --count 0
expect 2 "memory does not take" "$1" memory --suite
expect 2 "gemm does not take" "$1" gemm --count 5
