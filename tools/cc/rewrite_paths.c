/* Makes each lane keep its path, in the functions that lead to a maskless wave call or to an access in lockstep. See
 * the CPU back end's paths.h. Functions are matched by name, so one may get a path that it does not need. */
#include "edits.h"

enum { MAX_MARKED_CALLS = 64 }; /* of one statement; any more share a position */

typedef struct {
    Rewrite *rewrite;
    GHashTable *primitives; /* names of the maskless calls themselves */
    GHashTable *callers;    /* and of the functions that lead to one */
    GHashTable *constant;   /* of constexpr functions, whose calls must stay constant expressions */
    int *meetingsBefore;    /* for each token, how many before it `meet` */
    GHashTable *objects; /* of variables and members, once one may hold a function that leads to a meeting; or NULL */
    GHashTable *takeFunctors; /* from then on, of the libraries' functions that may call such an object */
    GHashTable *operators;    /* the first token of each, such as + or [, that leads to a meeting */
    bool hasMeetingDestructor;
} Paths;

/* Where a statement stands. */
typedef struct {
    int scope; /* the token that names the innermost PathScope */
    int depth;
    int loops;
    bool isConditional; /* within the innermost loop */
    bool isAlone;       /* the sole statement of an if or the like, so that anything added needs braces */
} Place;

/* A walk over a kernel first only asks whether the order of lines could mislead the scheduler. */
typedef struct {
    const Paths *paths;
    bool edits, needsPath;
    int lastLine;
} Walk;

static bool meetsWithin(const Paths *paths, int first, int last) {
    return first <= last && paths->meetingsBefore[last + 1] > paths->meetingsBefore[first];
}

/* The ) of the call that the name starts, or UNPAIRED. */
static int endOfCall(const Unit *unit, int name) {
    const int opening = isAt(unit, name + 1, "<") ? closingAngle(unit, name + 1) + 1 : name + 1;
    return opening > name && isAt(unit, opening, "(") ? pieceAt(unit, opening)->partner : UNPAIRED;
}

/* Where one statement has several calls, each gets a position: that of its ), so that arguments come first. */
static void markCalls(const Paths *paths, int first, int last, int scope) {
    Rewrite *rewrite = paths->rewrite;
    const Unit *unit = &rewrite->unit;
    int names[MAX_MARKED_CALLS], count = 0;
    for (int i = first; i <= last && count < MAX_MARKED_CALLS; i++) {
        if (isAt(unit, i, "{")) i = acrossBrackets(unit, i);
        else if (rewrite->meets[i] && endOfCall(unit, i) != UNPAIRED && !hasName(paths->constant, unit, i) &&
                 !isAmong(unit, i, "reinterpret_cast const_cast static_cast") && isName(unit, i) &&
                 !isDeclarator(unit, i))
            names[count++] = i;
    }
    for (int n = 0; n < count && count > 1; n++) {
        const int start = startOfPostfix(unit, names[n]), end = endOfCall(unit, names[n]);
        const bool isChained = start != names[n] && holds(unit, start, names[n], "( [");
        if (start == UNPAIRED || isChained || isAmong(unit, end + 1, ". -> ( [")) continue;
        int outer = n - 1;
        while (outer >= 0 && endOfCall(unit, names[outer]) < end) outer--;
        insertBefore(rewrite, start, "(ambiPath%d.call(%d, %d), ", scope, end,
                     outer >= 0 ? endOfCall(unit, names[outer]) : end);
        insertAfter(rewrite, end, ")");
    }
}

static void judgeLines(Walk *walk, int first, int last, Place place) {
    const Unit *unit = &walk->paths->rewrite->unit;
    for (int i = first; i <= last; i++) {
        if (!walk->paths->rewrite->meets[i]) continue;
        const int line = pieceAt(unit, i)->token.line;
        walk->needsPath |= !hasName(walk->paths->primitives, unit, i) || line <= walk->lastLine;
        walk->lastLine = line;
    }
    if (place.loops > 0) walk->needsPath |= place.loops > 1 || place.isConditional || holds(unit, first, last, "? & |");
}

/* Tokens up to `head` are evaluated as the statement starts. What is added goes after the token before it, since a
 * pragma must stay next to its loop. */
static void mark(Walk *walk, int first, int head, int last, Place place) {
    Rewrite *rewrite = walk->paths->rewrite;
    if (!meetsWithin(walk->paths, first, head)) return;
    if (!walk->edits) {
        judgeLines(walk, first, head, place);
        return;
    }
    insertBetween(rewrite, first - 1, "%s ambiPath%d.at(%d);", place.isAlone ? " {" : "", place.scope, first);
    if (place.isAlone) insertAfter(rewrite, last, " }");
    markCalls(walk->paths, first, head, place.scope);
}

static int afterLabels(const Unit *unit, int i) {
    for (;;) {
        const bool isAttribute = isAt(unit, i, "[") && isAt(unit, i + 1, "[");
        int colon = i + 1;
        while (isAt(unit, i, "case") && pieceAt(unit, colon)->token.kind != TOKEN_END && !isAmong(unit, colon, ": ; }"))
            colon = acrossBrackets(unit, colon) + 1;
        if (isAttribute && isAmong(unit, acrossBrackets(unit, i) + 1, "{ if for while do switch"))
            i = acrossBrackets(unit, i) + 1;
        else if (isName(unit, i) && isAt(unit, colon, ":")) i = colon + 1;
        else return i;
    }
}

static int conditionOf(const Unit *unit, int keyword) { return keyword + 1 + isAt(unit, keyword + 1, "constexpr"); }

/* NOLINTBEGIN(misc-no-recursion): statements nest, and the walk stops at MAX_NESTING */

/* The last token of the statement, or of what is left of its block. */
static int endOfStatement(const Unit *unit, int first, int depth) {
    int i = afterLabels(unit, first);
    while (depth < MAX_NESTING && isAmong(unit, i, "if for while switch")) {
        const int body = acrossBrackets(unit, conditionOf(unit, i)) + 1;
        if (!isAt(unit, i, "if")) {
            i = afterLabels(unit, body);
            continue;
        }
        const int end = endOfStatement(unit, body, depth + 1);
        if (!isAt(unit, end + 1, "else")) return end;
        i = afterLabels(unit, end + 2);
    }
    if (isAt(unit, i, "{")) return acrossBrackets(unit, i);
    if (isAt(unit, i, "do") && depth < MAX_NESTING) i = endOfStatement(unit, i + 1, depth + 1) + 1;
    if (isAt(unit, i, "try")) {
        for (i = acrossBrackets(unit, i + 1); isAt(unit, i + 1, "catch");)
            i = acrossBrackets(unit, acrossBrackets(unit, i + 2) + 1);
        return i;
    }
    while (pieceAt(unit, i)->token.kind != TOKEN_END && !isAmong(unit, i, "; }")) i = acrossBrackets(unit, i) + 1;
    return isAt(unit, i, ";") ? i : i - 1;
}

/* C++ lets no jump pass a scope's declaration. */
static bool mayBeJumpedInto(const Unit *unit, int first, int last) {
    bool hasSwitch = false;
    for (int i = first; i <= last; i++) {
        hasSwitch |= isAt(unit, i, "switch");
        if (isAmong(unit, i, "case default")
                ? !hasSwitch
                : isName(unit, i) && isAt(unit, i + 1, ":") && isAmong(unit, i - 1, "; { }"))
            return true;
    }
    return false;
}

static void walkStatement(Walk *walk, int first, int last, Place place);

static void walkLoop(Walk *walk, int first, int last, Place place) {
    Rewrite *rewrite = walk->paths->rewrite;
    const Unit *unit = &rewrite->unit;
    const bool isDo = isAt(unit, first, "do");
    const int body = isDo ? first + 1 : acrossBrackets(unit, first + 1) + 1;
    const int bodyEnd = isDo ? endOfStatement(unit, body, place.depth) : last;
    walk->needsPath |= meetsWithin(walk->paths, first, body - 1) || meetsWithin(walk->paths, bodyEnd + 1, last);
    Place inside = {place.scope, place.depth + 1, place.loops + 1, holds(unit, body, bodyEnd, "continue"), true};
    if (walk->edits && !mayBeJumpedInto(unit, body, bodyEnd)) {
        insertBetween(rewrite, first - 1, " { ambiPath%d.at(%d); ::ambi::PathScope ambiPath%d;", place.scope, first,
                      first);
        insertAfter(rewrite, last, " }");
        insertBetween(rewrite, body - 1, " { ::ambi::Iteration ambiIteration%d(ambiPath%d);", first, first);
        insertAfter(rewrite, bodyEnd, " }");
        inside.scope = first;
    }
    walkStatement(walk, body, bodyEnd, inside);
}

static void walkBranches(Walk *walk, int first, int last, Place place) {
    const Unit *unit = &walk->paths->rewrite->unit;
    const int head = acrossBrackets(unit, conditionOf(unit, first));
    const int branchEnd = endOfStatement(unit, head + 1, place.depth);
    const Place inside = {place.scope, place.depth + 1, place.loops, .isConditional = true, .isAlone = true};
    mark(walk, first, head, last, place);
    /* The lanes are together again for the destructors at the block's end. */
    if (walk->edits && walk->paths->hasMeetingDestructor && !place.isAlone)
        insertAfter(walk->paths->rewrite, last, " ambiPath%d.at(%d);", place.scope, last);
    walkStatement(walk, head + 1, branchEnd, inside);
    walkStatement(walk, branchEnd + 2, last, inside); /* after any else */
}

static void walkStatement(Walk *walk, int first, int last, Place place) {
    const Unit *unit = &walk->paths->rewrite->unit;
    if (!meetsWithin(walk->paths, first, last) || place.depth >= MAX_NESTING) return;
    const int labelled = afterLabels(unit, first);
    if (isAt(unit, labelled - 1, "]") && !isAt(unit, labelled, "{")) return; /* nothing may follow its attribute */
    first = labelled;
    if (isAt(unit, first, "{")) {
        place.depth++;
        place.isAlone = false;
        for (int i = first + 1, end; i < last; i = MAX(i, end) + 1) {
            end = MIN(endOfStatement(unit, i, place.depth), last - 1);
            walkStatement(walk, i, end, place);
        }
    } else if (isAmong(unit, first, "for while do")) {
        walkLoop(walk, first, last, place);
    } else if (isAmong(unit, first, "if switch")) {
        walkBranches(walk, first, last, place);
    } else {
        mark(walk, first, last, last, place);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void addPath(const Paths *paths, DeviceFunction function) {
    const Unit *unit = &paths->rewrite->unit;
    const int end = acrossBrackets(unit, function.body);
    const Place top = {.scope = function.body};
    Walk walk = {paths, .needsPath = !function.isKernel};
    if (function.isKernel) walkStatement(&walk, function.body, end, top);
    if (!walk.needsPath) return;
    walk.edits = true;
    insertBetween(paths->rewrite, function.body, " ::ambi::PathScope ambiPath%d(%d);", function.body, function.body);
    walkStatement(&walk, function.body, end, top);
}

/* Those that ambi's headers give the place of their call, as a default argument. */
static bool isPrimitive(const Unit *unit, DeviceFunction function) {
    for (int i = function.parameters; i != UNPAIRED && i < acrossBrackets(unit, function.parameters); i++)
        if (isAt(unit, i, "Site") && isAt(unit, i + 2, "=") && holds(unit, i + 3, i + 5, "here")) return true;
    return false;
}

static bool isParameter(const Unit *unit, DeviceFunction function, int name) {
    for (int i = function.parameters; i != UNPAIRED && i < acrossBrackets(unit, function.parameters); i++)
        if (isSameToken(pieceAt(unit, i)->token, pieceAt(unit, name)->token)) return true;
    return false;
}

/* As in f(x), table[i](x) and (*f)(x). */
static bool callsObject(const Paths *paths, DeviceFunction function, int name) {
    const Unit *unit = &paths->rewrite->unit;
    int next = name + 1 + (isAt(unit, name + 1, ")") && isAt(unit, name - 1, "*") && !isName(unit, name - 3));
    while (isAt(unit, next, "[") && acrossBrackets(unit, next) > next) next = acrossBrackets(unit, next) + 1;
    return paths->objects && isAt(unit, next, "(") &&
           (hasName(paths->objects, unit, name) || isParameter(unit, function, name));
}

/* A library's functions keep no path, but may call a functor that does. */
static bool callsThroughLibrary(const Paths *paths, int name) {
    const Unit *unit = &paths->rewrite->unit;
    return paths->objects && isAmong(unit, name + 1, "( <") && hasName(paths->takeFunctors, unit, name);
}

/* As in `Guard guard;`, where the constructor or the destructor leads to a meeting. */
static bool constructs(const Paths *paths, int name) {
    const Unit *unit = &paths->rewrite->unit;
    return hasName(paths->callers, unit, name) && (isName(unit, name + 1) || isAt(unit, name + 1, "{"));
}

/* Notes the function's calls that lead to a meeting. Returns whether it has any meeting. */
static bool findMeetings(const Paths *paths, DeviceFunction function) {
    const Unit *unit = &paths->rewrite->unit;
    bool *meets = paths->rewrite->meets, found = false;
    for (int i = function.body; i < acrossBrackets(unit, function.body); i++) {
        if (!meets[i] && isName(unit, i)) {
            const bool isCalled = isAmong(unit, i + 1, "( <");
            meets[i] = (isCalled && (hasName(paths->primitives, unit, i) || hasName(paths->callers, unit, i))) ||
                       callsObject(paths, function, i) || callsThroughLibrary(paths, i) || constructs(paths, i);
        }
        if (!meets[i] && g_hash_table_size(paths->operators) > 0 && isUsers(unit, i))
            meets[i] = g_hash_table_contains(paths->operators, &pieceAt(unit, i)->token);
        found |= meets[i];
    }
    return found;
}

static GHashTable *listObjects(const Unit *unit) {
    static const char beforeTypes[] =
        "const volatile struct class union enum typename signed unsigned short long using";
    GHashTable *objects = newNameSet();
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        if (pieceAt(unit, i)->inSystem) continue;
        const bool followsType =
            (isName(unit, i - 1) && !isAmong(unit, i - 1, beforeTypes)) || isAmong(unit, i - 1, "* & >");
        if (isName(unit, i) && followsType && isAmong(unit, i + 1, "= ; , ) [") &&
            !isAmong(unit, i, "const volatile") && !isAmong(unit, openerOf(unit, i) + 1, "typedef using") &&
            isUsers(unit, i))
            addName(objects, unit, i);
    }
    return objects;
}

/* Going by the names that the libraries give to the types of functors, such as _Callable, BinaryFunction and ScanOpT.
 */
static void listTakersOfFunctors(const Paths *paths) {
    const Unit *unit = &paths->rewrite->unit;
    const GArray *all = paths->rewrite->functions.list;
    g_autoptr(GRegex) functor =
        g_regex_new("Call|F(un|n)|Op(T?$|era)|Pred|Comp|Order|Visit|Generator|^_?Fp?$", G_REGEX_RAW, 0, NULL);
    for (guint i = 0; i < all->len; i++) {
        const Function *function = &g_array_index(all, Function, i);
        if (!isName(unit, function->name) || !isInSystemHeader(unit, function->name)) continue;
        for (int type = function->first; type < function->name; type++) {
            const Token token = pieceAt(unit, type)->token;
            if (isAmong(unit, type - 1, "class typename") &&
                g_regex_match_full(functor, token.start, token.length, 0, 0, NULL, NULL))
                addName(paths->takeFunctors, unit, function->name);
        }
    }
}

/* Operators and destructors are called without their names. */
static void noteUnnamedCaller(Paths *paths, DeviceFunction function) {
    static const Token anyStatement = {.start = ";", .length = 1};
    const Unit *unit = &paths->rewrite->unit;
    paths->hasMeetingDestructor |= isAt(unit, function.name - 1, "~");
    for (int i = function.first; function.isFunctor && i < function.parameters; i++) {
        if (!isAt(unit, i, "operator") || isAt(unit, i + 1, "(") || !isUsers(unit, i)) continue;
        const bool isConversion = isName(unit, i + 1);
        g_hash_table_add(paths->operators, (void *)(isConversion ? &anyStatement : &pieceAt(unit, i + 1)->token));
    }
}

static bool takesAddressOfCaller(const Paths *paths) {
    const Unit *unit = &paths->rewrite->unit;
    for (int i = 0; i < (int)unit->pieces->len && g_hash_table_size(paths->callers) > 0; i++) {
        if (!isName(unit, i) || !hasName(paths->callers, unit, i) || !isAmong(unit, i - 1, "= , ( { & ? : return"))
            continue;
        const int next = isAt(unit, i + 1, "<") ? closingAngle(unit, i + 1) + 1 : i + 1;
        if (isAmong(unit, next, "; , ) } :") && isUsers(unit, i)) return true;
    }
    return false;
}

/* With relocatable code, a function that another file defines may lead to a meeting. */
static void addForeignCallers(const Paths *paths) {
    const Unit *unit = &paths->rewrite->unit;
    const GArray *all = paths->rewrite->functions.list;
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < all->len; i++) {
            const Function *function = &g_array_index(all, Function, i);
            if ((function->body == UNPAIRED) != pass || function->isKernel || !isUsers(unit, function->parameters))
                continue;
            g_autofree char *signature = signatureOf(unit, function);
            if (pass == 0) g_hash_table_add(defined, g_steal_pointer(&signature));
            else if (function->isForDevice && !g_hash_table_contains(defined, signature) &&
                     !saysAmong(unit, function->first, function->last, "template constexpr default delete"))
                addName(paths->callers, unit, function->name);
        }
    }
}

/* Callees mostly come before their callers, so few passes are needed, and a longer chain is left in part. */
static void findCallers(Paths *paths, bool *hasMeeting) {
    enum { MAX_PASSES = 16 };
    const Unit *unit = &paths->rewrite->unit;
    const GArray *functions = paths->rewrite->code.functions;
    bool hasGrown = true, hasMeetingFunctor = false;
    for (int pass = 0; pass < MAX_PASSES && hasGrown; pass++) {
        hasGrown = false;
        for (guint i = 0; i < functions->len; i++) {
            const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
            if (function.isConstexpr || isPrimitive(unit, function) || !findMeetings(paths, function) || hasMeeting[i])
                continue;
            hasMeeting[i] = hasGrown = true;
            if (!function.isKernel) addName(paths->callers, unit, function.name);
            hasMeetingFunctor |= function.isFunctor;
            noteUnnamedCaller(paths, function);
        }
        if (!paths->objects && (hasMeetingFunctor || takesAddressOfCaller(paths))) {
            paths->objects = listObjects(unit);
            listTakersOfFunctors(paths);
            hasGrown = true;
        }
    }
}

static void wrapInStep(Rewrite *rewrite) {
    for (guint i = 0; i < rewrite->inStep->len; i++) {
        const Wrapped wrapped = g_array_index(rewrite->inStep, Wrapped, i);
        insertBefore(rewrite, wrapped.first, " ::ambi::inStep<%d, %d, %d>(", wrapped.last, rewrite->options.lockstep,
                     wrapped.isAssigned);
        insertAfter(rewrite, wrapped.last, ")");
    }
}

/* An expression's wrapper goes on before those of its parts. */
static int compareWrapped(const void *a, const void *b) {
    const Wrapped *left = a, *right = b;
    return left->first != right->first ? left->first - right->first : right->last - left->last;
}

void rewritePaths(Rewrite *rewrite) {
    const Unit *unit = &rewrite->unit;
    const GArray *functions = rewrite->code.functions;
    Paths paths = {rewrite,
                   newNameSet(),
                   newNameSet(),
                   newNameSet(),
                   .takeFunctors = newNameSet(),
                   .operators = newNameSet(),
                   .meetingsBefore = g_new0(int, unit->pieces->len + 1)};
    bool *hasMeeting = g_new0(bool, functions->len + 1);
    for (guint i = 0; i < functions->len; i++) {
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        if (isPrimitive(unit, function)) addName(paths.primitives, unit, function.name);
        if (function.isConstexpr) addName(paths.constant, unit, function.name);
    }
    findLockstep(rewrite);
    if (rewrite->options.isRelocatable) addForeignCallers(&paths);
    findCallers(&paths, hasMeeting);
    for (guint i = 0; i < unit->pieces->len; i++)
        paths.meetingsBefore[i + 1] = paths.meetingsBefore[i] + rewrite->meets[i];
    for (guint i = 0; i < functions->len; i++)
        if (hasMeeting[i]) addPath(&paths, g_array_index(functions, DeviceFunction, i));
    g_array_sort(rewrite->inStep, compareWrapped);
    wrapInStep(rewrite);
    g_hash_table_unref(paths.primitives);
    g_hash_table_unref(paths.callers);
    g_hash_table_unref(paths.constant);
    g_hash_table_unref(paths.takeFunctors);
    g_hash_table_unref(paths.operators);
    g_clear_pointer(&paths.objects, g_hash_table_unref);
    g_free(paths.meetingsBefore);
    g_free(hasMeeting);
}
