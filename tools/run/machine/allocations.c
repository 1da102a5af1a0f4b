#include "allocations.h"

#include <stdlib.h>

_Atomic uint64_t allocationsRemoved;

static GRWLock lock;
static GTree *tree; /* each Allocation is its own key */

static int compareStarts(const void *a, const void *b, void *unused) {
    (void)unused;
    const uintptr_t left = ((const Allocation *)a)->extent.start, right = ((const Allocation *)b)->extent.start;
    return (left > right) - (left < right);
}

static void discard(void *allocation) {
    allocationsRemoved++;
    g_free(allocation);
}

/* The last that starts at or before the address, or NULL. */
static Allocation *lastBy(uintptr_t address) {
    if (!tree) return NULL;
    GTreeNode *after = g_tree_upper_bound(tree, &(Allocation){.extent.start = address});
    GTreeNode *node = after ? g_tree_node_previous(after) : g_tree_node_last(tree);
    return node ? g_tree_node_key(node) : NULL;
}

static uintptr_t endOf(const Allocation *allocation) { return allocation->extent.start + allocation->extent.bytes; }

void addAllocation(const void *start, size_t bytes, Owner owner, int device) {
    static _Atomic uint64_t lastSerial;
    const Allocation allocation = {{(uintptr_t)start, bytes}, owner, device, ++lastSerial};
    if (bytes == 0) return;
    g_rw_lock_writer_lock(&lock);
    if (!tree) tree = g_tree_new_full(compareStarts, NULL, discard, NULL);
    for (Allocation *old; (old = lastBy(endOf(&allocation) - 1)) && endOf(old) > allocation.extent.start;)
        g_tree_remove(tree, old);
    g_tree_insert(tree, g_memdup2(&allocation, sizeof allocation), NULL);
    g_rw_lock_writer_unlock(&lock);
}

void removeAllocation(Allocation allocation) {
    g_rw_lock_writer_lock(&lock);
    const Allocation *found = lastBy(allocation.extent.start);
    if (found && found->serial == allocation.serial) g_tree_remove(tree, found);
    g_rw_lock_writer_unlock(&lock);
}

void removeAllocationsOf(int device) {
    g_rw_lock_writer_lock(&lock);
    uintptr_t below = UINTPTR_MAX;
    for (Allocation *allocation; (allocation = lastBy(below));) {
        below = allocation->extent.start - 1;
        if (allocation->owner == MEMORY_OF_PROGRAM && allocation->device == device) g_tree_remove(tree, allocation);
    }
    g_rw_lock_writer_unlock(&lock);
}

static Allocation nearestBelow(uintptr_t address) {
    g_rw_lock_reader_lock(&lock);
    const Allocation *found = lastBy(address);
    const Allocation copy = found ? *found : (Allocation){0};
    g_rw_lock_reader_unlock(&lock);
    return copy;
}

Allocation allocationAt(uintptr_t address) {
    const Allocation nearest = nearestBelow(address);
    return address < endOf(&nearest) ? nearest : (Allocation){0};
}

void *allocateForKernels(size_t bytes, size_t alignment) {
    void *start = NULL;
    if (posix_memalign(&start, alignment, bytes) != 0) return NULL;
    addAllocation(start, bytes, MEMORY_OF_RUNTIME, 0);
    return memset(start, 0, bytes);
}

void releaseForKernels(void *start) {
    removeAllocation(allocationAt((uintptr_t)start));
    free(start);
}

char *describeStray(uintptr_t address) {
    enum { NEAR_BYTES = 4096 };
    const Allocation nearest = nearestBelow(address);
    if (nearest.extent.bytes == 0 || address >= endOf(&nearest) + NEAR_BYTES) return g_strdup("outside any allocation");
    return g_strdup_printf("outside any allocation: that is offset %zu of one of %zu bytes",
                           (size_t)(address - nearest.extent.start), nearest.extent.bytes);
}
