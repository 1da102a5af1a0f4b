# Judges the kernels of one matmul variant. It reads the list from amd-kernels.awk, and then a code object's notes and
# disassembly. The main loop is the stretch, closed by a backward branch, that holds the most arithmetic. `unit` is
# "fma", "mfma" or "wmma".

BEGIN {
    label = arch " " variant
    max_registers = 256 # so that a SIMD holds two waves
    least_paired_percent = 90
    least_mfma_percent = 40
}

function count(first, last, pattern,    i, found) {
    for (i = first; i <= last; i++) found += code[i] ~ pattern
    return found + 0
}

function require(holds, complaint) {
    if (holds) return
    print label " " kernel ": " complaint
    failed = 1
}

# A dual instruction has two halves, of which one or both may be FMAs.
function judge_fma(first, last,    packed, all) {
    packed = 2 * count(first, last, "^v_pk_fma_f32") + count(first, last, "^v_dual_fmac_f32") + count(first, last, ":: v_dual_fmac_f32")
    all = packed + count(first, last, "^v_(fma|fmac|mac|mad)_f32")
    share = all ? 100 * packed / all : 0
    require(share >= least_paired_percent, sprintf("only %d%% of %d FMAs are paired or packed", share, all))
}

function judge_matrix(first, last) {
    share = 100 * count(first, last, "^v_" unit) / (last - first + 1)
    require(count(first, last, "^v_(pk_|dual_)?(fma|mac|mad)c?_f") == 0, "has FMAs off the matrix unit")
    if (unit == "mfma") require(share > least_mfma_percent, sprintf("only %d%% of the loop is MFMA", share))
}

function judge(    i, best, first, last, work) {
    if (kernel == "") return
    for (i = 1; i <= lines; i++) {
        if (!(i in loop_start)) continue
        work = count(loop_start[i], i, "^v_[a-z_]*" unit)
        if (work > best) { best = work; first = loop_start[i]; last = i }
    }
    require(best > 0, "no main loop")
    require(note[kernel, "private_segment_fixed_size"] == 0, "uses scratch memory")
    require(note[kernel, "vgpr_spill_count"] == 0, "spills registers")
    # The fused epilogue has more arguments than scalar registers, and parks some in a vector register's lanes.
    require(count(first, last, "^v_(read|write)lane") == 0, "spills scalar registers in its main loop")
    require(note[kernel, "vgpr_count"] > 0 && note[kernel, "vgpr_count"] <= max_registers, note[kernel, "vgpr_count"] " registers")
    require(count(first, last, "^v_accvgpr") == 0, "moves accumulators")
    if (unit == "fma") judge_fma(first, last)
    else judge_matrix(first, last)
    if (path[kernel] == "aligned") {
        require(count(first, last, "^(global|flat|buffer)_load") == count(first, last, "^global_load_(dwordx4|b128)"), "has narrow global loads")
        require(count(first, last, "^ds_(read|load)") == count(first, last, "^ds_(read|load)_b128"), "has narrow LDS reads")
    }
    if (!judged++ || share < least_share) least_share = share
    if (note[kernel, "vgpr_count"] > most_registers) most_registers = note[kernel, "vgpr_count"]
    kernel = ""
}

FILENAME == ARGV[1] {
    if ($2 == variant && !($4 in path)) wanted++
    if ($2 == variant) path[$4] = $3
    next
}

$1 == ".name:" { noted = $2 }
$1 ~ /^\.[a-z_]+:$/ { note[noted, substr($1, 2, length($1) - 2)] = $2 + 0 }

/^[0-9a-f]+ <L[0-9]+>:/ { label_line[substr($2, 2, length($2) - 3)] = lines + 1; next }
/^[0-9a-f]+ <.*>:/ {
    judge()
    name = substr($2, 2, length($2) - 3)
    if (name in path) kernel = name
    lines = 0
    split("", loop_start)
    split("", label_line)
}
/^\t/ {
    code[++lines] = substr($0, 2)
    if ($1 ~ /^s_c?branch/ && $2 in label_line) loop_start[lines] = label_line[$2]
}

END {
    judge()
    require(judged > 0 && judged == wanted, sprintf("found %d of its %d kernels", judged, wanted))
    printf "%s: %d kernels, at most %d registers, at least %d%% %s\n", label, judged, most_registers, least_share,
        unit == "fma" ? "of FMAs paired or packed" : "of the loop is " toupper(unit)
    exit failed
}
