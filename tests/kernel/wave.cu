#include "checks.h"

namespace {

constexpr ambiLaneMask evenLanes = 0x5555555555555555;

AMBI_DEVICE int lanesPresent() { return min(ambiWaveSize(), ambiBlockThreads() - ambiWaveId() * ambiWaveSize()); }
AMBI_DEVICE ambiLaneMask present() { return AMBI_ALL_LANES >> (64 - lanesPresent()); }

/* x -> scale * x + shift. Composing these is associative but not commutative, so it shows a wrong order. */
struct Affine {
    unsigned scale, shift;
};

struct Compose {
    AMBI_DEVICE Affine operator()(Affine first, Affine then) const {
        return {first.scale * then.scale, first.shift * then.scale + then.shift};
    }
};

AMBI_DEVICE Affine affineOf(int i) { return {2u * i + 3, 7u * i + 1}; }
AMBI_DEVICE unsigned long long bitsOf(Affine f) { return ambi::bitCast<unsigned long long>(f); }

constexpr Affine identity = {1, 0};

/* Composes, after `start`, the values of those threads below `end` whose lane is in the mask. */
AMBI_DEVICE unsigned long long composeSerially(Affine start, int end, ambiLaneMask mask = AMBI_ALL_LANES) {
    for (int i = 0; i < end; i++)
        if (mask >> i % 64 & 1) start = Compose()(start, affineOf(i));
    return bitsOf(start);
}

AMBI_DEVICE void expectWaveCollectives(Checks checks, ambiLaneMask mask) {
    const int lane = ambiLaneId();
    const Affine first = {5, 9};
    EXPECT_EQ(bitsOf(ambiWaveInclusiveScan(affineOf(lane), Compose(), mask)),
              composeSerially(identity, lane + 1, mask));
    EXPECT_EQ(bitsOf(ambiWaveExclusiveScan(affineOf(lane), first, Compose(), mask)),
              composeSerially(first, lane, mask));
    EXPECT_EQ(bitsOf(ambiWaveReduce(affineOf(lane), Compose(), mask)), composeSerially(identity, lanesPresent(), mask));
}

} // namespace

AMBI_KERNEL(checkLanes, checks) {
    const int size = *static_cast<int *>(checks.data);
    EXPECT_EQ(ambiWaveSize(), size);
    EXPECT_EQ(ambiLaneId(), ambiThreadRank() % size);
    EXPECT_EQ(ambiWaveId(), ambiThreadRank() / size);
    EXPECT_EQ(ambiWaveCount(), (ambiBlockThreads() - 1) / size + 1);
    EXPECT_EQ(__popcll(ambiLaneMaskLt()), ambiLaneId());
}

AMBI_KERNEL(checkVotes, checks) {
    const int lane = ambiLaneId(), last = lanesPresent() - 1;
    EXPECT_EQ(ambiActiveMask(), present());
    EXPECT_EQ(ambiBallotSync(AMBI_ALL_LANES, lane % 2 == 0), evenLanes & present());
    EXPECT_EQ(ambiBallot(lane == last), 1ULL << last);
    EXPECT_EQ(ambiAnySync(AMBI_ALL_LANES, lane == last), true);
    EXPECT_EQ(ambiAny(lane > last), false);
    EXPECT_EQ(ambiAllSync(AMBI_ALL_LANES, lane != last), false);
    EXPECT_EQ(ambiAll(lane <= last), true);
}

AMBI_KERNEL(checkShuffles, checks) {
    const int lane = ambiLaneId(), lanes = lanesPresent();
    for (int width = 2; width <= ambiWaveSize(); width *= 2) {
        const int start = lane / width * width, within = lane % width;
        for (int operand = 0; operand < ambiWaveSize(); operand += 1 + operand / 3) {
            const int sources[] = {start + operand % width, within >= operand ? lane - operand : lane,
                                   within + operand < width ? lane + operand : lane, lane ^ (operand % width)};
            const int got[] = {ambiShflSync(AMBI_ALL_LANES, lane, operand, width),
                               ambiShflUpSync(AMBI_ALL_LANES, lane, operand, width),
                               ambiShflDownSync(AMBI_ALL_LANES, lane, operand, width),
                               ambiShflXorSync(AMBI_ALL_LANES, lane, operand % width, width)};
            for (int i = 0; i < 4; i++)
                if (sources[i] < lanes) EXPECT_EQ(got[i], sources[i]);
        }
    }
    ambiSyncWave();
    const double3 wide = ambiShfl(make_double3(lane, -lane, 0.1 * lane), lanes - 1);
    EXPECT_EQ(wide.z, 0.1 * (lanes - 1));
    EXPECT_EQ(ambiShflSync(AMBI_ALL_LANES, (char)(lane + 1), 0), 1);
}

AMBI_KERNEL(checkDivergence, checks) {
    const int lane = ambiLaneId();
    if (lane % 2 == 0) {
        EXPECT_EQ(ambiBallot(true) & ~evenLanes, 0);
        EXPECT_EQ(ambiBallotSync(evenLanes, true), evenLanes & present());
        EXPECT_EQ(ambiShflSync(evenLanes, lane + 10, 0), 10);
    } else {
        EXPECT_EQ(ambiBallotSync(~evenLanes, lane < 4), 0xA & present());
        EXPECT_EQ(ambiShflSync(~evenLanes, lane + 10, 1), 11);
    }
    __shared__ int mailboxes[1024];
    mailboxes[ambiThreadRank()] = lane;
    ambiSyncWave();
    EXPECT_EQ(mailboxes[ambiThreadRank() - lane + lanesPresent() - 1], lanesPresent() - 1);
}

AMBI_KERNEL(checkEarlyReturn, checks) {
    if (ambiLaneId() % 2) return;
    EXPECT_EQ(ambiBallotSync(AMBI_ALL_LANES, true), evenLanes & present());
    EXPECT_EQ(ambiWaveReduce(1), (lanesPresent() + 1) / 2);
    __shared__ int mailbox;
    if (ambiThreadRank() == (ambiBlockThreads() - 1) / 2 * 2) mailbox = 42;
    __syncthreads();
    EXPECT_EQ(mailbox, 42);
}

AMBI_KERNEL(checkBarrierVotes, checks) {
    const int rank = ambiThreadRank(), last = ambiBlockThreads() - 1;
    EXPECT_EQ(__syncthreads_count(rank % 3 == 0), last / 3 + 1);
    EXPECT_EQ(__syncthreads_or(rank == last) != 0, true);
    EXPECT_EQ(__syncthreads_or(rank > last) != 0, false);
    EXPECT_EQ(__syncthreads_and(rank != last) != 0, false);
    EXPECT_EQ(__syncthreads_and(rank <= last) != 0, true);
}

/* In each block a different number of threads return first. The rest carry values of every kind across their waits. */
AMBI_KERNEL(checkLateWaiters, checks) {
    const int rank = ambiThreadRank(), first = (int)(blockIdx.x * 37) % (ambiBlockThreads() + 1);
    if (rank < first) return;
    struct Odd {
        short parts[11];
    } odd = {{(short)rank}};
    odd.parts[10] = (short)-rank;
    const double wide = sqrt((double)(rank * rank));
    const float narrow = 0.5f * (float)blockIdx.x;
    EXPECT_EQ(__syncthreads_count(1), ambiBlockThreads() - first);
    const int lastRank = rank - ambiLaneId() + lanesPresent() - 1;
    odd = ambiShflSync(AMBI_ALL_LANES, odd, lanesPresent() - 1);
    EXPECT_EQ(odd.parts[0] - odd.parts[10], 2 * lastRank);
    EXPECT_EQ(wide + 2 * narrow, (double)(ambiThreadRank() + blockIdx.x));
}

AMBI_KERNEL(checkWaveAwaitsWave, checks) {
    __shared__ volatile int flag;
    if (ambiThreadRank() == 0) flag = 0;
    __syncthreads();
    if (ambiThreadRank() == ambiBlockThreads() - 1) flag = 7;
    while (!ambiAllSync(AMBI_ALL_LANES, flag != 0)) {}
    EXPECT_EQ((int)flag, 7);
}

AMBI_KERNEL(checkWaveCollectives, checks) {
    expectWaveCollectives(checks, AMBI_ALL_LANES);
    EXPECT_EQ(ambiWaveReduce(-ambiLaneId(), ambiMin()), 1 - lanesPresent());
    EXPECT_EQ(ambiWaveReduce(ambiLaneId() + 0.5, ambiMax()), lanesPresent() - 0.5);
}

AMBI_KERNEL(checkMaskedCollectives, checks) {
    const ambiLaneMask mask = *static_cast<ambiLaneMask *>(checks.data);
    expectWaveCollectives(checks, mask >> ambiLaneId() & 1 ? mask : ~mask);
}

AMBI_KERNEL(checkBlockCollectives, checks) {
    const int rank = ambiThreadRank(), threads = ambiBlockThreads();
    const Affine first = {5, 9};
    EXPECT_EQ(bitsOf(ambiBlockInclusiveScan(affineOf(rank), Compose())), composeSerially(identity, rank + 1));
    EXPECT_EQ(bitsOf(ambiBlockExclusiveScan(affineOf(rank), first, Compose())), composeSerially(first, rank));
    EXPECT_EQ(bitsOf(ambiBlockReduce(affineOf(rank), Compose())), composeSerially(identity, threads));
    EXPECT_EQ(ambiBlockReduce((float)rank), (float)(threads * (threads - 1)) / 2);
}
