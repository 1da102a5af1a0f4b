# Judges the kernels of one matmul variant. It reads the list from amd-kernels.awk, and then a code object's notes and
# disassembly. A loop is the stretch from a label to the last branch back to it. The main loop is the first of those that
# hold the most arithmetic and no other loop with any. `unit` is "fma", "mfma", "large-mfma" or "wmma".

BEGIN {
    label = arch " " variant
    is_large = sub(/^large-/, "", unit)
    is_scaled = variant ~ /_(e4m3|e5m2|i8)$/ # its loop also holds the code that fetches and applies scales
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

# gfx950's deep instruction counts as the two that it replaces. So does FP64's, which holds the unit twice as long.
function mfma_work(first, last) { return count(first, last, "^v_mfma") + count(first, last, "^v_mfma_(f32_16x16x32|f64)") }

function judge_matrix(first, last,    instructions, work) {
    instructions = count(first, last, "^v_" unit)
    work = unit == "mfma" ? mfma_work(first, last) : instructions
    share = 100 * work / (last - first + 1 - instructions + work)
    if (is_scaled) return
    require(count(first, last, "^v_(pk_|dual_)?(fma|mac|mad)c?_f") == 0, "has FMAs off the matrix unit")
    if (unit == "mfma") require(share > least_mfma_percent, sprintf("only %d%% of the loop is MFMA", share))
}

function work_of_loop(start) { return count(start, loop_end[start], "^v_[a-z_]*" unit) }

function holds_a_working_loop(start,    inner) {
    for (inner = start + 1; inner < loop_end[start]; inner++)
        if (inner in loop_end && loop_end[inner] <= loop_end[start] && work_of_loop(inner) > 0) return 1
    return 0
}

function judge(    i, best, first, last) {
    if (kernel == "") return
    for (i = 1; i <= lines; i++)
        if (i in loop_end && work_of_loop(i) > best && !holds_a_working_loop(i)) {
            best = work_of_loop(i)
            first = i
            last = loop_end[i]
        }
    require(best > 0, "no main loop")
    require(count(first, last, "^global_load") > 0, "fetches nothing in its main loop")
    # A wait for the LDS also waits for these.
    require(count(1, lines, "^flat_") == 0, "has flat loads or stores")
    require(note[kernel, "private_segment_fixed_size"] == 0, "uses scratch memory")
    require(note[kernel, "vgpr_spill_count"] == 0, "spills registers")
    # The fused epilogue has more arguments than scalar registers, and parks some in a vector register's lanes.
    require(is_scaled || count(first, last, "^v_(read|write)lane") == 0, "spills scalar registers in its main loop")
    require(note[kernel, "vgpr_count"] > 0 && note[kernel, "vgpr_count"] <= max_registers, note[kernel, "vgpr_count"] " registers")
    require(count(first, last, "^v_accvgpr") == 0, "moves accumulators")
    if (unit == "fma") judge_fma(first, last)
    else judge_matrix(first, last)
    if (is_large && best > 0) judge_large(first, last)
    if (path[kernel] == "aligned" && !is_scaled) {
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

# A kernel's notes are in the order of the alphabet, so these two come before its name.
$1 == ".group_segment_fixed_size:" { lds_bytes = $2 }
$1 == ".max_flat_workgroup_size:" { threads = $2 }
$1 == ".name:" {
    noted = $2
    note[noted, "lds_bytes"] = lds_bytes
    note[noted, "threads"] = threads
}
$1 ~ /^\.[a-z_]+:$/ { note[noted, substr($1, 2, length($1) - 2)] = $2 + 0 }

/^[0-9a-f]+ <L[0-9]+>:/ { label_line[substr($2, 2, length($2) - 3)] = lines + 1; next }
/^[0-9a-f]+ <.*>:/ {
    judge()
    name = substr($2, 2, length($2) - 3)
    if (name in path) kernel = name
    lines = 0
    split("", loop_end)
    split("", label_line)
}
/^\t/ {
    code[++lines] = substr($0, 2)
    if ($1 ~ /^s_c?branch/ && $2 in label_line) loop_end[label_line[$2]] = lines
}

END {
    judge()
    require(judged > 0 && judged == wanted, sprintf("found %d of its %d kernels", judged, wanted))
    printf "%s: %d kernels, at most %d registers, at least %d%% %s\n", label, judged, most_registers, least_share,
        unit == "fma" ? "of FMAs paired or packed" : "of the loop is " toupper(unit)
    exit failed
}
