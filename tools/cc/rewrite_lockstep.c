/* Wraps each use of a name that may lead to volatile memory in ambi::inStep, which sees from its type and its address
 * whether the wave's lanes must wait for each other there. With --lockstep, any name that may lead to shared memory is
 * wrapped. A name that is wrapped needlessly costs time, and changes no result. */
#include "edits.h"

enum { MAX_DECLARATION_TOKENS = 1024, MAX_TEMPLATE_DEPTH = 32 };

typedef struct {
    Rewrite *rewrite;
    GHashTable *types;   /* aliases of volatile types */
    GHashTable *outside; /* variables and members */
    GHashTable *local;   /* of the function at hand, with its parameters */
    GHashTable *takers;  /* functions that are handed something volatile */
} Lockstep;

static const char typeWords[] =
    "auto bool char const delete double float int long new operator short signed sizeof this "
    "unsigned void volatile __restrict __restrict__";
/* As the headers rename them. */
static const char shuffles[] = "ambi_shfl ambi_shfl_up ambi_shfl_down ambi_shfl_xor ambi_shfl_sync ambi_shfl_up_sync "
                               "ambi_shfl_down_sync ambi_shfl_xor_sync";

static bool isVolatileWord(const Lockstep *lockstep, int i) {
    const Unit *unit = &lockstep->rewrite->unit;
    if (isAt(unit, i, "volatile")) return !isAmong(unit, i - 1, "asm __asm __asm__ )");
    return hasName(lockstep->types, unit, i);
}

static bool isTracked(const Lockstep *lockstep, int i) {
    const Unit *unit = &lockstep->rewrite->unit;
    return hasName(lockstep->local, unit, i) || hasName(lockstep->outside, unit, i);
}

/* Adds the names of the declaration that has this specifier. After a comma, a type means another parameter. */
static void addDeclaredNames(GHashTable *names, const Unit *unit, int specifier) {
    bool inInitialiser = false;
    for (int i = specifier + 1; i - specifier < MAX_DECLARATION_TOKENS; i = acrossBrackets(unit, i) + 1) {
        const int angle = isAt(unit, i, "<") ? closingAngle(unit, i) : UNPAIRED;
        if (angle != UNPAIRED && !inInitialiser) i = angle + 1;
        if (pieceAt(unit, i)->token.kind == TOKEN_END || isAmong(unit, i, "; ) ] }")) return;
        if (!inInitialiser && isAmong(unit, i, "> :")) return;
        if (isAt(unit, i, ",") && isName(unit, i + 1) && !isAmong(unit, i + 2, "[ = , ;")) return;
        inInitialiser = isAt(unit, i, "=") || (inInitialiser && !isAt(unit, i, ","));
        if (inInitialiser) continue;
        if (isAt(unit, i, "(") && isAmong(unit, i + 1, "* &")) addName(names, unit, i + 2);
        else if (isAt(unit, i, "(") && isName(unit, i - 1) && !isAmong(unit, i - 1, "__attribute__ alignas")) return;
        else if (isAmong(unit, i + 1, "[ = , ; ) { __attribute__") && !isAmong(unit, i, typeWords))
            addName(names, unit, i);
    }
}

/* Whether `auto` here declares a name for something that is tracked. */
static bool infersTracked(const Lockstep *lockstep, int keyword) {
    const Unit *unit = &lockstep->rewrite->unit;
    if (!isAt(unit, keyword, "auto")) return false;
    for (int i = keyword + 1; i - keyword < MAX_DECLARATION_TOKENS && !isAmong(unit, i, "; {"); i++)
        if (isVolatileWord(lockstep, i) || isTracked(lockstep, i)) return true;
    return false;
}

static void noteDeclaration(const Lockstep *lockstep, GHashTable *names, int i) {
    const Unit *unit = &lockstep->rewrite->unit;
    const bool isShared = lockstep->rewrite->options.lockstep && isAt(unit, i, "__shared__");
    if (!isShared && !isVolatileWord(lockstep, i) && !infersTracked(lockstep, i)) return;
    const int first = openerOf(unit, i) + 1;
    if (isAt(unit, first, "using") && isAt(unit, first + 2, "=")) addName(lockstep->types, unit, first + 1);
    else addDeclaredNames(isAt(unit, first, "typedef") ? lockstep->types : names, unit, i);
}

static void wrap(const Lockstep *lockstep, int first, int last) {
    Rewrite *rewrite = lockstep->rewrite;
    const Unit *unit = &rewrite->unit;
    const bool isAssigned = isAt(unit, last + 1, "=") && !isAt(unit, last + 2, "=") && !isAt(unit, first - 1, "*");
    const Wrapped wrapped = {first, last, isAssigned};
    g_array_append_val(rewrite->inStep, wrapped);
    rewrite->meets[first] = true;
}

/* A cast to a pointer or a reference, whose type has this volatile word. */
static void wrapCast(const Lockstep *lockstep, int word) {
    const Unit *unit = &lockstep->rewrite->unit;
    int first = word, last = word;
    while (word - first < MAX_DECLARATION_TOKENS && isName(unit, first - 1)) first--;
    while (last - word < MAX_DECLARATION_TOKENS && (isName(unit, last + 1) || isAmong(unit, last + 1, ":: * &")))
        last++;
    if (!isAmong(unit, last, "* &") && last != word) return;
    if (isAt(unit, first - 1, "<") && isAmong(unit, first - 2, "reinterpret_cast const_cast static_cast") &&
        isAt(unit, last + 1, ">") && isAt(unit, last + 2, "(")) {
        wrap(lockstep, first - 2, acrossBrackets(unit, last + 2));
    } else if (isAt(unit, first - 1, "(") && isAt(unit, last + 1, ")") && !endsOperand(unit, first - 2)) {
        const int end = endOfUnary(unit, last + 2);
        if (end != UNPAIRED) wrap(lockstep, first - 1, end);
    }
}

/* As far as tokens tell, the name is of an array or a pointer that is being accessed. */
static bool isAccessed(const Unit *unit, int name) {
    const bool isArrayType =
        isAmong(unit, name - 1, "new <") && isAmong(unit, acrossBrackets(unit, name + 1) + 1, "> ; (");
    if (isAt(unit, name + 1, "[")) return !isArrayType && endsOperand(unit, name);
    const bool isDereferenced =
        isAt(unit, name - 1, "*") && !endsOperand(unit, name - 2) && !isAmong(unit, name + 1, ". <");
    return isAt(unit, name + 1, "->") || isDereferenced;
}

static void wrapName(const Lockstep *lockstep, int name) {
    const Unit *unit = &lockstep->rewrite->unit;
    if (isName(unit, name + 1) || isAmong(unit, name + 1, "( :: {") || isAmong(unit, name, typeWords)) return;
    const int first = startOfPostfix(unit, name), opener = openerOf(unit, first);
    if (first == UNPAIRED || isAmong(unit, first, ". ->") || (first == name && isDeclarator(unit, name))) return;
    const bool isCapture = isAt(unit, opener, "[") && !endsOperand(unit, opener - 1);
    const bool isUnevaluated =
        isAt(unit, opener, "(") && isAmong(unit, opener - 1, "decltype __typeof__ sizeof alignof __builtin_offsetof");
    if (!isCapture && !isUnevaluated) wrap(lockstep, first, name);
}

/* With --lockstep, a pointer that has no name of its own: ((float2 *)p)[i], *(p + i) or row(i)[j]. Parentheses that
 * start with * or & may be a declarator's. */
static void wrapUnnamedPointer(const Lockstep *lockstep, int closer) {
    const Unit *unit = &lockstep->rewrite->unit;
    const int opener = acrossBrackets(unit, closer), first = startOfPostfix(unit, closer);
    if (first == UNPAIRED || !endsOperand(unit, closer) || isAmong(unit, opener + 1, "* &")) return;
    if (isSpecifier(unit, opener - 1) || isAmong(unit, first, "new . ->") || isAt(unit, first - 1, "new")) return;
    const bool isCast = isAt(unit, first, "reinterpret_cast") || (first == opener && isAt(unit, opener + 1, "("));
    const bool isIndexed = isAt(unit, closer + 1, "[") && !isAt(unit, closer + 2, "[");
    const bool isDereferenced = isAt(unit, first - 1, "*") && !endsOperand(unit, first - 2);
    const bool startsCast = isName(unit, closer + 1) || isAmong(unit, closer - 1, "* &");
    if (isIndexed || (isCast && isAt(unit, closer + 1, "->"))) wrap(lockstep, first, closer);
    else if (isDereferenced && startsCast && endOfUnary(unit, first) != UNPAIRED)
        wrap(lockstep, first, endOfUnary(unit, first));
    else if (isDereferenced && !isAmong(unit, closer + 1, ". -> (")) wrap(lockstep, first, closer);
}

/* If the token is, or starts, an argument that may be volatile, notes the function that takes it. */
static void noteTaker(const Lockstep *lockstep, int i) {
    const Unit *unit = &lockstep->rewrite->unit;
    if (isAt(unit, i + 1, "<") && isVolatileWord(lockstep, i + 2)) addName(lockstep->takers, unit, i);
    const bool isHandedOn = isVolatileWord(lockstep, i) ||
                            (isTracked(lockstep, i) && (isAt(unit, i - 1, "&") || isAmong(unit, i + 1, ", ) +")));
    if (!isHandedOn) return;
    int opener = openerOf(unit, i);
    if (isAt(unit, opener, "(") && isAmong(unit, opener - 1, "( ,")) opener = openerOf(unit, opener); /* a cast's */
    const int name = (isAt(unit, opener - 1, ">") ? openingAngle(unit, opener - 1) : opener) - 1;
    if (isAt(unit, opener, "(") && isName(unit, name)) addName(lockstep->takers, unit, name);
}

/* A template's parameter can be volatile without saying so. */
static void trackParameters(const Lockstep *lockstep, DeviceFunction function) {
    const Unit *unit = &lockstep->rewrite->unit;
    if (!hasName(lockstep->takers, unit, function.name) ||
        !saysAmong(unit, function.first, function.parameters, "template"))
        return;
    for (int i = function.parameters + 1; i < acrossBrackets(unit, function.parameters); i++) {
        if (isAt(unit, i, "<")) i = MAX(i, closingAngle(unit, i));
        const bool followsType =
            isAmong(unit, i - 1, "* & __restrict__") || (isName(unit, i - 1) && !isAmong(unit, i - 1, typeWords));
        if (isName(unit, i) && followsType && isAmong(unit, i + 1, ", ) [") && !isAmong(unit, i, typeWords))
            addName(lockstep->local, unit, i);
    }
}

/* It declares nothing. */
static bool isPlainCondition(const Unit *unit, int opener) {
    for (int i = opener + 1; i < acrossBrackets(unit, opener); i = MAX(i, acrossBrackets(unit, i)) + 1) {
        const bool isAssignment = isAt(unit, i, "=") && !isAmong(unit, i - 1, "= ! < >") && !isAt(unit, i + 1, "=");
        if (isAssignment || isAmong(unit, i, "; {")) return false;
    }
    return true;
}

/* Whether the tokens from `first` are __syncthreads(), as the headers rename it, and nothing else of an if. */
static bool isLoneBarrier(const Unit *unit, int first) {
    const bool isBraced = isAt(unit, first, "{");
    const int call = first + isBraced, after = call + 4 + isBraced;
    return isAt(unit, call, "ambi_syncthreads") && isAt(unit, call + 3, ";") &&
           (!isBraced || isAt(unit, call + 4, "}")) && !isAt(unit, after, "else");
}

/* `if (warps > 1) __syncthreads();` counts on the lanes of a lone wave being in step, so they meet in its place. */
static void meetAtSkippedBarrier(Rewrite *rewrite, int keyword) {
    const Unit *unit = &rewrite->unit;
    const bool isConstexpr = isAt(unit, keyword + 1, "constexpr");
    const int opener = keyword + 1 + isConstexpr, closer = acrossBrackets(unit, opener);
    if (closer == opener || !isLoneBarrier(unit, closer + 1) || !isPlainCondition(unit, opener)) return;
    if (isConstexpr) {
        g_autofree char *condition = textOf(unit, opener, closer + 1);
        insertAfter(rewrite, opener, "::ambi::meetUnless<%d>(!!%s); ", keyword, condition);
    } else {
        insertAfter(rewrite, opener, "::ambi::meetUnless<%d>(!!(", keyword);
        insertBefore(rewrite, closer, "))");
    }
}

/* The token after `name[threadIdx…] = …;` if such a statement starts here, or UNPAIRED. */
static int afterStoreByLane(const Unit *unit, int name) {
    if (!isAmong(unit, name - 1, "; { }") || !isAt(unit, name + 1, "[")) return UNPAIRED;
    int last = acrossBrackets(unit, name + 1) + 1;
    if (!isAt(unit, last, "=") || !holds(unit, name, last, "threadIdx")) return UNPAIRED;
    while (last - name < MAX_DECLARATION_TOKENS && !isAmong(unit, last, "; ) ] }"))
        last = acrossBrackets(unit, last) + 1;
    return isAt(unit, last, ";") ? last + 1 : UNPAIRED;
}

/* In `a[threadIdx.x] = x; if (threadIdx.x == 0) b[0] = y;` a GPU's wave has made all of the first store before the
 * second, which matters where they overlap. So the lanes meet between the two. */
static void meetAfterStore(Rewrite *rewrite, int name) {
    const Unit *unit = &rewrite->unit;
    const int keyword = afterStoreByLane(unit, name), opener = keyword + 1;
    if (keyword == UNPAIRED || !isAt(unit, keyword, "if") || !isAt(unit, opener, "(")) return;
    if (!isPlainCondition(unit, opener) || !holds(unit, opener, acrossBrackets(unit, opener), "threadIdx")) return;
    insertAfter(rewrite, opener, "::ambi::meet<%d>(), ", opener);
    rewrite->meets[opener] = true;
}

static void wrapBody(const Lockstep *lockstep, DeviceFunction function) {
    const Unit *unit = &lockstep->rewrite->unit;
    const int end = acrossBrackets(unit, function.body);
    g_hash_table_remove_all(lockstep->local);
    trackParameters(lockstep, function);
    /* Only a function that is written for a wave is searched, so that others keep their speed. */
    const bool isForWave = holds(unit, function.body, end, shuffles);
    for (int i = function.parameters == UNPAIRED ? function.body : function.parameters; i < end; i++) {
        if (lockstep->rewrite->options.lockstep && isAt(unit, i, ")") && i > function.body && !function.isConstexpr)
            wrapUnnamedPointer(lockstep, i);
        if (!isName(unit, i)) continue;
        noteDeclaration(lockstep, lockstep->local, i);
        if (i < function.body || function.isConstexpr) continue;
        noteTaker(lockstep, i);
        if (isAt(unit, i, "if")) meetAtSkippedBarrier(lockstep->rewrite, i);
        if (isForWave) meetAfterStore(lockstep->rewrite, i);
        if (isVolatileWord(lockstep, i)) wrapCast(lockstep, i);
        else if (isTracked(lockstep, i) || (lockstep->rewrite->options.lockstep && isAccessed(unit, i)))
            wrapName(lockstep, i);
    }
}

static bool isWrappable(const Unit *unit, int index) {
    const Piece *piece = pieceAt(unit, index);
    return !piece->inSystem &&
           !(piece->file.start && g_strstr_len(piece->file.start, piece->file.length, "include/ambi/"));
}

/* What is in parentheses declares no variable. */
static void noteDeclarations(const Lockstep *lockstep, int first, int end) {
    const Unit *unit = &lockstep->rewrite->unit;
    for (int i = first; i < end; i++) {
        if (isAt(unit, i, "(")) i = acrossBrackets(unit, i);
        else if (isName(unit, i) && !isAt(unit, i, "auto") && !pieceAt(unit, i)->inSystem)
            noteDeclaration(lockstep, lockstep->outside, i);
    }
}

/* Adds each name that is given a volatile type as a template's argument, as in Ring<volatile int>. */
static void findVolatileInstances(const Lockstep *lockstep, GHashTable *templates) {
    const Unit *unit = &lockstep->rewrite->unit;
    for (int name = 0; name < (int)unit->pieces->len; name++) {
        if (!isAt(unit, name + 1, "<") || !isName(unit, name) || !isWrappable(unit, name)) continue;
        if (isAt(unit, name, "template") || isAmong(unit, name - 1, "struct class union")) continue;
        for (int i = name + 2, end = closingAngle(unit, name + 1); i < end; i++)
            if (isVolatileWord(lockstep, i)) addName(templates, unit, name);
    }
}

/* In those classes and aliases, each parameter that is a type counts as a volatile one. */
static void noteTypeParameters(const Lockstep *lockstep, GHashTable *templates) {
    const Unit *unit = &lockstep->rewrite->unit;
    for (int head = 0; head < (int)unit->pieces->len; head++) {
        if (!isAt(unit, head, "template") || !isAt(unit, head + 1, "<") || !isWrappable(unit, head)) continue;
        const int end = closingAngle(unit, head + 1);
        if (end == UNPAIRED || !isAmong(unit, end + 1, "struct class union using")) continue;
        if (!hasName(templates, unit, end + 2)) continue;
        for (int i = head + 2; i < end; i++)
            if (isName(unit, i) && isAmong(unit, i - 1, "class typename ...")) addName(lockstep->types, unit, i);
    }
}

/* Those between the bodies of device functions. */
static void noteOuterDeclarations(const Lockstep *lockstep) {
    const Unit *unit = &lockstep->rewrite->unit;
    const GArray *functions = lockstep->rewrite->code.functions;
    int next = 0;
    for (guint i = 0; i < functions->len; i++) {
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        if (function.isNested) continue;
        noteDeclarations(lockstep, next, function.body);
        next = acrossBrackets(unit, function.body);
    }
    noteDeclarations(lockstep, next, (int)unit->pieces->len);
}

/* A class may hand its parameter on to another, so this goes on while it finds more types. */
static void followVolatileTypes(const Lockstep *lockstep) {
    g_autoptr(GHashTable) templates = newNameSet();
    for (int depth = 0; depth < MAX_TEMPLATE_DEPTH; depth++) {
        noteOuterDeclarations(lockstep);
        const guint known = g_hash_table_size(lockstep->types);
        findVolatileInstances(lockstep, templates);
        if (g_hash_table_size(templates) > 0) noteTypeParameters(lockstep, templates);
        if (g_hash_table_size(lockstep->types) == known) return;
    }
}

void findLockstep(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *functions = rewrite->code.functions;
    const Lockstep lockstep = {rewrite, newNameSet(), newNameSet(), newNameSet(), newNameSet()};
    followVolatileTypes(&lockstep); /* first, since a member may be declared after the functions that use it */
    for (guint i = functions->len; i-- > 0;) { /* callers before their callees */
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        if (!function.isNested && isWrappable(unit, function.body)) wrapBody(&lockstep, function);
    }
    g_hash_table_unref(lockstep.types);
    g_hash_table_unref(lockstep.outside);
    g_hash_table_unref(lockstep.local);
    g_hash_table_unref(lockstep.takers);
}
