/* The hooks of -fsanitize=alignment, object-size and shift-exponent, and preconditions that ambi's headers state. They
 * leave the host's code alone. */
#include "waits.h"

#define CALLER ((uintptr_t)__builtin_return_address(0))

/* As gcc and clang lay it out. */
typedef struct {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char logAlignment, use;
} TypeCheck;

enum { USE_LOAD = 0 };

/* In bytes. No instruction of a GPU needs more alignment, whatever a type asks for. */
enum { WIDEST_ACCESS = 16 };

/* It is also called for a null pointer. Where going on would crash or spoil the stack, the block ends. */
void __ubsan_handle_type_mismatch_v1(const TypeCheck *check, void *address) {
    if (!ambiContext.isKernel || !address) return;
    const uintptr_t alignment = (uintptr_t)1 << check->logAlignment, excess = (uintptr_t)address % alignment;
    if (excess && excess % WIDEST_ACCESS == 0) return; /* as CUB's storage is, which asks for more than it gets */
    if (excess) {
        ambiReport(
            (Finding){MISALIGNED, ambiThisParty("an access", CALLER), {0}, ambiAllocationNear(address), address});
        ambiAbandonQuietly(ambiErrorIllegalAddress, "a misaligned address was used");
    }
    const char *deed =
        check->use == USE_LOAD ? "a read outside an array or a variable" : "an access outside an array or a variable";
    ambiReport((Finding){OUT_OF_BOUNDS, .first = ambiThisParty(deed, CALLER)});
    if (check->use != USE_LOAD) ambiAbandonQuietly(ambiErrorIllegalAddress, deed);
}

void __ubsan_handle_shift_out_of_bounds(const void *check, uintptr_t value, uintptr_t count) {
    (void)check, (void)value, (void)count;
    if (!ambiContext.isKernel) return;
    ambiReport((Finding){
        WIDE_SHIFT, .first = ambiThisParty("a shift by a negative count, or by the type's width or more", CALLER)});
}

void ambiCheckedPrecondition(const char *broken) {
    if (ambiContext.isKernel) ambiReport((Finding){PRECONDITION, .first = ambiThisParty(broken, CALLER)});
}
