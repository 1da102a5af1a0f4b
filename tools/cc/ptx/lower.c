#include "lower.h"

#include "cc/syntax.h"
#include "table.h"
#include "translate.h"
#include "words.h"

enum { MAX_HEAD_TOKENS = 4096 }; /* of a function */

typedef struct {
    AsmStatement statement;
    Translation translation;
    bool isOutsideFunctions;
    bool sharesRegisters; /* with later statements of its C++ block */
} Lowered;

typedef struct {
    Unit unit;
    PtxOptions options;
    GArray *lowered; /* Lowered, in order */
    GArray *marks;   /* the { of each kernel, and the __device__ of each function that other files could call */
    unsigned needs;  /* of all statements */
    bool hasLack;
    size_t loweredBytes;
    GString *output;
    const char *copied; /* how far the unit's text has been dealt with */
} Lowering;

/* Where the search for statements stands. */
typedef struct {
    GArray *braces; /* the open ones */
    PtxRegisters registers;
    int kernelEnd, nestedEnd; /* the last } of the latest kernel, and of a lambda or a class in it */
} Search;

/* An empty statement only ties values to registers, and belongs to NVIDIA if its constraints do. */
static bool tiesNvidiaRegisters(const AsmStatement *statement, PtxOptions options) {
    bool isTelling = false;
    for (guint i = 0; i < statement->operands->len; i++) {
        if (!hasPtxConstraint(operandAt(statement, i))) return false;
        isTelling |= strchr(options.isAmdDevicePass ? "hrlfd" : "hlf", operandAt(statement, i).letter) != NULL;
    }
    return isTelling && startPtxReader(statement->text).token.kind == TOKEN_END;
}

static int innermostBlock(const Search *search) {
    return search->braces->len > 0 ? g_array_index(search->braces, int, search->braces->len - 1) : UNPAIRED;
}

static bool isAtNamespaceScope(const Unit *unit, const Search *search) {
    if (innermostBlock(search) == UNPAIRED) return true;
    int before = innermostBlock(search) - 1;
    if (pieceAt(unit, before)->token.kind == TOKEN_STRING) return true; /* extern "C" */
    while (!isAt(unit, before, "namespace") && (isName(unit, before) || isAt(unit, before, "::"))) before--;
    return isAt(unit, before, "namespace");
}

static void refuseMisplaced(const Lowering *lowering, const Search *search, Lowered *lowered) {
    Translation *translation = &lowered->translation;
    const int at = lowered->statement.keyword;
    if (translation->lack) return;
    if (translation->needs & EXITS && (at > search->kernelEnd || at < search->nestedEnd))
        translation->lack = g_strdup("the PTX instruction exit outside a kernel's own body");
    else if (translation->needs & USES_BARRIERS && lowering->options.isRelocatable)
        translation->lack = g_strdup("PTX's barriers with a count of threads in relocatable code");
}

static void addStatement(Lowering *lowering, Search *search, AsmStatement statement) {
    Unit *unit = &lowering->unit;
    PtxRegisters *registers = &search->registers;
    expirePtxRegisters(registers, statement.keyword);
    const guint earlier = registers->stack->len;
    Lowered lowered = {statement, translatePtx(&statement, registers),
                       .isOutsideFunctions = isAtNamespaceScope(unit, search)};
    refuseMisplaced(lowering, search, &lowered);

    lowered.sharesRegisters =
        registers->stack->len > earlier && !lowered.isOutsideFunctions && isAmong(unit, statement.keyword - 1, "; { }");
    if (!lowered.sharesRegisters) keepPtxRegisters(registers, earlier);
    for (guint i = earlier; i < registers->stack->len; i++)
        ((PtxRegister *)registers->stack->pdata[i])->lastToken = acrossBrackets(unit, innermostBlock(search));

    if (lowered.translation.lack) lowering->hasLack = true;
    else lowering->needs |= lowered.translation.needs;
    lowering->loweredBytes += lowered.translation.code->len + lowered.translation.declarations->len;
    if (lowering->loweredBytes > MAX_SOURCE_BYTES)
        failAt(unit, statement.keyword, "the file's inline PTX is over 64 MiB when lowered");
    g_array_append_val(lowering->lowered, lowered);
}

/* The { of the kernel that this token marks, or UNPAIRED. HIP's headers make the qualifier an attribute. */
static int bodyOfKernel(const Unit *unit, int mark) {
    const bool isAttribute = isAt(unit, mark, "global") && isAt(unit, mark - 3, "__attribute__");
    if (!isAttribute && !isAt(unit, mark, "__global__")) return UNPAIRED;
    for (int i = isAttribute ? mark - 2 : mark; i - mark < MAX_HEAD_TOKENS; i = MAX(i, acrossBrackets(unit, i)) + 1)
        if (isAmong(unit, i, "; { }")) return isAt(unit, i, "{") ? i : UNPAIRED;
    return UNPAIRED;
}

/* Whether this __device__ is of a function that the CPU's compiler would keep though nothing calls it. */
static bool marksKeptFunction(const Unit *unit, int mark) {
    static const char otherwise[] =
        "__host__ static extern inline __inline __inline__ __forceinline__ __noinline__ = ]";
    int i = mark;
    while (i > 0 && mark - i < MAX_HEAD_TOKENS && !isAmong(unit, i - 1, "; { }")) i--;
    for (; i - mark < MAX_HEAD_TOKENS && !isAmong(unit, i, "; { }"); i = MAX(i, acrossBrackets(unit, i)) + 1)
        if (isAmong(unit, i, otherwise) || (i < mark && isAt(unit, i, "__device__"))) return false;
    return isAt(unit, i, "{") && isAmong(unit, i - 1, ") const noexcept");
}

/* The { of the lambda or class that this token starts, or UNPAIRED. */
static int bodyOfNested(const Unit *unit, int first) {
    if (!isAmong(unit, first, "struct class union")) return bodyOfLambda(unit, first);
    int brace = first + 1;
    while (brace - first < MAX_NESTING && !isAmong(unit, brace, "; { ) =")) brace++;
    return isAt(unit, brace, "{") ? brace : UNPAIRED;
}

static void followBlocks(Lowering *lowering, Search *search, int i) {
    const Unit *unit = &lowering->unit;
    GArray *braces = search->braces;
    if (isAt(unit, i, "{")) g_array_append_val(braces, i);
    else if (isAt(unit, i, "}") && braces->len > 0) g_array_set_size(braces, braces->len - 1);
    if (isAt(unit, i, "__device__") && isAtNamespaceScope(unit, search) && marksKeptFunction(unit, i))
        g_array_append_val(lowering->marks, i);
    const int body = i < search->kernelEnd ? bodyOfNested(unit, i) : bodyOfKernel(unit, i);
    if (body == UNPAIRED) return;
    if (i < search->kernelEnd) {
        search->nestedEnd = MAX(search->nestedEnd, acrossBrackets(unit, body));
    } else {
        search->kernelEnd = MAX(body, acrossBrackets(unit, body));
        g_array_append_val(lowering->marks, body);
    }
}

static void findStatements(Lowering *lowering) {
    const Unit *unit = &lowering->unit;
    Search search = {g_array_new(FALSE, FALSE, sizeof(int)), newPtxRegisters(), UNPAIRED, UNPAIRED};
    for (int i = 0; i < (int)unit->pieces->len && !unit->error; i++) {
        followBlocks(lowering, &search, i);
        if (lowering->options.isForSystemHeadersOnly && !pieceAt(unit, i)->inSystem) continue;
        AsmStatement statement;
        if (!isAsm(unit, i) || !readAsmStatement(unit, i, &statement)) continue;
        const bool isOurs = isPtx(statement.text) || tiesNvidiaRegisters(&statement, lowering->options);
        /* A name after a declarator, as in `int f() asm("g")`, follows neither a statement nor a statement's head. */
        const int before = isAt(unit, i - 1, ")") ? acrossBrackets(unit, i - 1) - 1 : i - 1;
        const bool isStatement = i == 0 || isAmong(unit, before, "; { } : ] else do if constexpr for while switch");
        if (isOurs && isStatement && isAt(unit, statement.closing + 1, ";")) {
            addStatement(lowering, &search, statement);
            i = statement.closing;
        } else {
            clearAsmStatement(&statement);
        }
    }
    clearPtxRegisters(&search.registers);
    g_array_unref(search.braces);
}

static void copyUpTo(Lowering *lowering, int token) {
    const char *start = pieceAt(&lowering->unit, token)->token.start;
    g_string_append_len(lowering->output, lowering->copied, start - lowering->copied);
    lowering->copied = start;
}

static void copyThrough(Lowering *lowering, int token) {
    copyUpTo(lowering, token);
    const int length = pieceAt(&lowering->unit, token)->token.length;
    g_string_append_len(lowering->output, lowering->copied, length);
    lowering->copied += length;
}

/* What lies between the tokens stays, and so do the ends of lines within them. */
static void dropTokens(Lowering *lowering, int first, int end) {
    for (int i = first; i < end; i++) {
        copyUpTo(lowering, i);
        for (int left = pieceAt(&lowering->unit, i)->token.length; left > 0; left--)
            if (*lowering->copied++ == '\n') g_string_append_c(lowering->output, '\n');
    }
}

static void moveToLineOf(Lowering *lowering, int token) {
    const Piece *piece = pieceAt(&lowering->unit, token);
    g_string_append_printf(lowering->output, "\n# %d %.*s%s\n", piece->token.line, piece->file.length,
                           piece->file.start, piece->inSystem ? " 3" : "");
}

/* Returns the token after the operand's expression, which stays where it is. */
static int bindOperand(Lowering *lowering, const Lowered *lowered, guint number) {
    const AsmOperand operand = operandAt(&lowered->statement, number);
    const char *prefix = lowered->translation.prefix;
    GString *output = lowering->output;
    int opening = operand.constraint;
    while (!isAt(&lowering->unit, opening, "(")) opening++;
    const int closing = acrossBrackets(&lowering->unit, opening);
    g_autofree char *head = g_strdup_printf(" ::ambi::ptx::Register %s%u __attribute__((unused)) =", prefix, number);

    dropTokens(lowering, operand.constraint, opening);
    if (operand.isWritten) g_string_append_printf(output, " auto &&%sout%u = (", prefix, number);
    else g_string_append_printf(output, "%s ::ambi::ptx::bitsOf(", head);
    copyThrough(lowering, closing);
    g_string_append(output, ");");
    if (operand.isWritten && operand.isRead)
        g_string_append_printf(output, "%s ::ambi::ptx::bitsOf(%sout%u);", head, prefix, number);
    else if (operand.isWritten) g_string_append_printf(output, "%s 0;", head);
    return closing + 1;
}

static void appendInstructions(const Lowering *lowering, const Lowered *lowered) {
    const Translation *translation = &lowered->translation;
    const char *prefix = translation->prefix;
    const char *barrier = lowered->statement.clobbersMemory ? "__asm__ __volatile__(\"\" ::: \"memory\"); " : "";
    GString *output = lowering->output;
    if (translation->needs & WRITES_CARRY)
        g_string_append_printf(output, "bool %scarry = %s; ", prefix,
                               translation->needs & READS_CARRY ? "::ambi::ptx::keptCarryFlag()" : "false");
    g_string_append_printf(output, "%s%s%s", barrier, translation->code->str, barrier);
    if (translation->needs & WRITES_CARRY && lowering->needs & READS_CARRY)
        g_string_append_printf(output, "::ambi::ptx::keptCarryFlag() = %scarry; ", prefix);
}

static void writeStatement(Lowering *lowering, const Lowered *lowered) {
    const AsmStatement *statement = &lowered->statement;
    const Translation *translation = &lowered->translation;
    const int semicolon = statement->closing + 1;
    const char *declarations = translation->declarations->str, *prefix = translation->prefix;
    GString *output = lowering->output;
    copyUpTo(lowering, statement->keyword);
    if (lowered->isOutsideFunctions) { /* it only declares, and a use of what it declares is refused */
        dropTokens(lowering, statement->keyword, semicolon + 1);
        return;
    }
    g_string_append_printf(output, lowered->sharesRegisters ? " %s{" : "{ %s", declarations);
    int next = statement->keyword;
    for (guint i = 0; i < statement->operands->len; i++) {
        dropTokens(lowering, next, operandAt(statement, i).constraint);
        next = bindOperand(lowering, lowered, i);
    }
    dropTokens(lowering, next, semicolon + 1);

    const Piece *first = pieceAt(&lowering->unit, statement->keyword), *last = pieceAt(&lowering->unit, semicolon);
    const bool spansLines = first->token.line != last->token.line && first->file.length > 0;
    if (spansLines) moveToLineOf(lowering, statement->keyword);
    g_string_append_c(output, ' ');
    if (translation->lack) g_string_append_printf(output, "::%slacked(); ", prefix);
    else appendInstructions(lowering, lowered);
    for (guint i = 0; i < statement->operands->len; i++)
        if (operandAt(statement, i).isWritten)
            g_string_append_printf(output, "::ambi::ptx::writeOperand(%sout%u, %s%u); ", prefix, i, prefix, i);
    g_string_append_c(output, '}');
    if (spansLines) moveToLineOf(lowering, semicolon);
}

static void declareRefusal(const Lowering *lowering, const Translation *translation) {
    g_autofree char *lack = g_strescape(translation->lack, NULL);
    g_string_append_printf(
        lowering->output,
        "void %slacked() __attribute__((%serror(\"ambi: the %s back end does not have %s. Use an "
        "intrinsic or AMBI_ASM with a fallback, or pick another branch of __CUDA_ARCH__ with -arch\"))); ",
        translation->prefix, lowering->options.marksDeviceCode ? "device, " : "", lowering->options.backend, lack);
}

/* A kernel clears the named barriers. A device function becomes inline, so that it is dropped if it is unused, as nvcc
 * drops it, and what it lacks is no error. */
static const char *additionAfter(const Lowering *lowering, int mark) {
    if (isAt(&lowering->unit, mark, "{"))
        return lowering->needs & USES_BARRIERS ? " ::ambi::ptx::clearNamedBarriers();" : NULL;
    return lowering->hasLack && !lowering->options.isRelocatable ? " inline" : NULL;
}

/* Deals with the marks from number `next` that come before the token. Returns the first that is left. */
static guint passMarks(Lowering *lowering, guint next, int token) {
    for (; next < lowering->marks->len && g_array_index(lowering->marks, int, next) < token; next++) {
        const int mark = g_array_index(lowering->marks, int, next);
        const char *addition = additionAfter(lowering, mark);
        if (!addition || pieceAt(&lowering->unit, mark)->token.start < lowering->copied) continue;
        copyThrough(lowering, mark);
        g_string_append(lowering->output, addition);
    }
    return next;
}

static void writeUnit(Lowering *lowering) {
    const Unit *unit = &lowering->unit;
    const Lowered *all = (const Lowered *)lowering->lowered->data, *end = all + lowering->lowered->len;
    lowering->output = g_string_sized_new(unit->bytes + 2 * lowering->loweredBytes);
    copyUpTo(lowering, 0);
    for (const Lowered *lowered = all; lowered < end; lowered++)
        if (lowered->translation.lack) declareRefusal(lowering, &lowered->translation);
    guint mark = 0;
    for (const Lowered *lowered = all; lowered < end; lowered++) {
        mark = passMarks(lowering, mark, lowered->statement.keyword);
        writeStatement(lowering, lowered);
    }
    passMarks(lowering, mark, G_MAXINT);
    g_string_append_len(lowering->output, lowering->copied, unit->text + unit->bytes - lowering->copied);
}

static void clearLowered(void *element) {
    Lowered *lowered = element;
    clearAsmStatement(&lowered->statement);
    clearTranslation(&lowered->translation);
}

GString *lowerPtx(const char *text, size_t bytes, PtxOptions options, char **error) {
    Lowering lowering = {.unit = readUnit(text, bytes),
                         .options = options,
                         .lowered = g_array_new(FALSE, FALSE, sizeof(Lowered)),
                         .marks = g_array_new(FALSE, FALSE, sizeof(int)),
                         .copied = text};
    g_array_set_clear_func(lowering.lowered, clearLowered);
    findStatements(&lowering);
    if (lowering.lowered->len > 0 && !lowering.unit.error) writeUnit(&lowering);
    *error = g_steal_pointer(&lowering.unit.error);
    g_array_unref(lowering.marks);
    g_array_unref(lowering.lowered);
    clearUnit(&lowering.unit);
    return lowering.output;
}

PtxVerdict judgePtx(const Unit *unit, int keyword, char **lack) {
    AsmStatement statement;
    if (!readAsmStatement(unit, keyword, &statement)) return PTX_UNREAD;
    PtxVerdict verdict = PTX_UNREAD;
    if (isPtx(statement.text) || tiesNvidiaRegisters(&statement, (PtxOptions){0})) {
        Translation translation = translatePtx(&statement, NULL);
        verdict = translation.lack ? PTX_LACKED : PTX_LOWERED;
        *lack = g_steal_pointer(&translation.lack);
        clearTranslation(&translation);
    }
    clearAsmStatement(&statement);
    return verdict;
}
