# What amd-gates.awk asks in addition of a large MFMA kernel. Work is counted in 16x16x16 instructions.

BEGIN {
    large_threads = 512 # eight waves, which is two for each SIMD
    most_bytes_for_work = 64 # fetched by a wave
    least_fetch_cover_percent = 90 # of the loop's work lies between a global load and its wait
    least_read_cover = 6 # and this much between an LDS read and its wait
    bytes_of_load = 64 * 16
    cdna3_lds_bytes = 65536
}

# The least work between an instruction that matches `judged` and the wait for it. A counter's instructions, which match
# `counted`, finish in order. The loop is walked twice, since the wait may be in the next turn.
function least_cover(first, last, counter, counted, judged,    turn, i, work, issued, retired, issued_at, left, least) {
    least = -1
    for (turn = 0; turn < 2; turn++) for (i = first; i <= last; i++) {
        work += mfma_work(i, i)
        if (code[i] ~ counted) issued_at[++issued] = code[i] ~ judged ? work : -1
        if (!match(code[i], counter "\\([0-9]+")) continue
        left = substr(code[i], RSTART + length(counter) + 1, RLENGTH - length(counter) - 1)
        while (retired < issued - left) {
            if (issued_at[++retired] < 0) continue
            if (least < 0 || work - issued_at[retired] < least) least = work - issued_at[retired]
        }
    }
    return least
}

function judge_large(first, last,    work, bytes, fetch_cover, read_cover) {
    work = mfma_work(first, last)
    bytes = count(first, last, "^global_load") * bytes_of_load / work
    fetch_cover = least_cover(first, last, "vmcnt", "^global_", "^global_load")
    read_cover = least_cover(first, last, "lgkmcnt", "^ds_", "^ds_read")
    require(note[kernel, "threads"] == large_threads, "has no eight waves")
    require(bytes <= most_bytes_for_work, "fetches " bytes " bytes for each MFMA")
    require(100 * fetch_cover >= least_fetch_cover_percent * work, "waits for a global load after " fetch_cover " MFMAs")
    require(read_cover >= least_read_cover, "waits for an LDS read after " read_cover " MFMAs")
    require(count(first, last, "^s_setprio") > 0, "sets no priority")
    require(count(1, lines, "^global_store_dwordx4") > 0, "has no wide stores")
    if (arch == "gfx950") {
        require(count(first, last, "^v_mfma") == count(first, last, "^v_mfma_f32_16x16x32"), "has shallow MFMAs")
        require(note[kernel, "lds_bytes"] > cdna3_lds_bytes, "leaves the larger LDS unused")
    }
    printf "%s: %d bytes of LDS, %d fetched for each MFMA; of %d MFMAs, %d cover a fetch and %d an LDS read\n", label,
        note[kernel, "lds_bytes"], bytes, work, fetch_cover, read_cover
}
