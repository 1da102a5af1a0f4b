/* A kernel's body becomes a lambda that holds its parameters, which the kernel hands to ambi::enterKernel. */
#include "edits.h"

static bool endsDeclaration(const Unit *unit, int i) {
    return pieceAt(unit, i)->token.kind == TOKEN_END || isAmong(unit, i, "; { } __global__");
}

/* The parameters are the last parentheses that belong to no specifier. False for a mere declaration. */
static bool findKernel(const Unit *unit, int qualifier, Kernel *kernel) {
    int i = qualifier + 1;
    kernel->parameters = UNPAIRED;
    for (bool inResult = false; !endsDeclaration(unit, i); i = MAX(i, acrossBrackets(unit, i)) + 1) {
        inResult |= isAmong(unit, i, "-> requires");
        if (isAt(unit, i, "(") && !inResult &&
            !isAmong(unit, i - 1, "__attribute__ __launch_bounds__ noexcept throw alignas decltype"))
            kernel->parameters = i;
    }
    kernel->body = i;
    kernel->name =
        (isAt(unit, kernel->parameters - 1, ">") ? openingAngle(unit, kernel->parameters - 1) : kernel->parameters) - 1;
    return isAt(unit, i, "{") && pieceAt(unit, i)->partner != UNPAIRED && isName(unit, kernel->name);
}

/* The comma after the parameter that starts at `first`, or `end`. */
static int endOfParameter(const Unit *unit, int first, int end) {
    int i = first;
    while (i < end && !isAt(unit, i, ",")) {
        const bool opensAngle = isAt(unit, i, "<") && isName(unit, i - 1);
        i = MAX(i, opensAngle ? closingAngle(unit, i) : acrossBrackets(unit, i)) + 1;
    }
    return MIN(i, end);
}

/* The name that a parameter of a function or of a template declares, or UNPAIRED. */
static int nameOfParameter(const Unit *unit, int first, int end) {
    static const char noNames[] = "class typename struct union enum const volatile __restrict__ __restrict";
    static const char types[] = "auto bool char short int long signed unsigned float double void";
    bool followsType = false;
    for (int i = first; i < end && !isAt(unit, i, "="); i++) {
        if (isAt(unit, i, "(") && isAmong(unit, i + 1, "* &")) { /* as in float (*op)(float) */
            const int last = acrossBrackets(unit, i) - 1;
            return isName(unit, last) && !isAmong(unit, last, noNames) ? last : UNPAIRED;
        }
        const bool isWord = isName(unit, i) && !isAmong(unit, i, noNames) && !isSpecifier(unit, i);
        const bool isLast = i + 1 == end || isAmong(unit, i + 1, "= [");
        if (isWord && isLast && followsType && !isAmong(unit, i, types) && !isAt(unit, i - 1, "::")) return i;
        followsType |= isWord || isAmong(unit, i, "class typename decltype");
        i = MAX(i, isAt(unit, i, "<") ? closingAngle(unit, i) : acrossBrackets(unit, i));
    }
    return UNPAIRED;
}

/* Lists the parameters between two brackets, each between `before` and `after`. It stops, and returns false, at one
 * that has no name. */
static bool appendParameters(GString *text, const Unit *unit, int opener, int closer, const char *before,
                             const char *after) {
    for (int first = opener + 1, end; first < closer; first = end + 1) {
        end = endOfParameter(unit, first, closer);
        const int name = nameOfParameter(unit, first, end);
        if (name == UNPAIRED) return false;
        const Token token = pieceAt(unit, name)->token;
        g_string_append_printf(text, "%s%s%.*s%s%s", first > opener + 1 ? ", " : "", before, token.length, token.start,
                               after, isAt(unit, name - 1, "...") ? "..." : "");
    }
    return true;
}

/* Lists the template's parameters, as far as they have names. The others have defaults. */
static void appendTemplateArguments(GString *text, const Unit *unit, int qualifier) {
    int header = qualifier - 1;
    for (int i = header; !endsDeclaration(unit, i); i = MIN(i, acrossBrackets(unit, i)) - 1)
        if (isAt(unit, i, "template")) header = i;
    if (!isAt(unit, header, "template")) return;
    g_string_append_c(text, '<');
    appendParameters(text, unit, header + 1, closingAngle(unit, header + 1), "", "");
    g_string_append_c(text, '>');
}

/* By another definition in the file. */
static bool isOverloaded(const Rewrite *rewrite, Kernel kernel) {
    const Unit *unit = &rewrite->unit;
    const GArray *functions = rewrite->functions.list;
    for (guint i = 0; i < functions->len; i++) {
        const Function *other = &g_array_index(functions, Function, i);
        if (other->parameters != kernel.parameters && other->body != UNPAIRED &&
            isSameToken(pieceAt(unit, other->name)->token, pieceAt(unit, kernel.name)->token))
            return true;
    }
    return false;
}

/* What takes the kernel's address: the registrar, or its member that picks an overload by its parameters' types. */
static char *takerOf(const Rewrite *rewrite, Kernel kernel) {
    const Unit *unit = &rewrite->unit;
    g_autoptr(GString) taker = g_string_new("ambiTake.template overload<");
    const bool picks =
        isOverloaded(rewrite, kernel) &&
        appendParameters(taker, unit, kernel.parameters, acrossBrackets(unit, kernel.parameters), "decltype(", ")");
    return picks ? g_strconcat(taker->str, ">", NULL) : g_strdup("ambiTake");
}

/* An expression for the kernel's own address, or nullptr if a parameter hides its name. */
static char *addressOf(const Unit *unit, int qualifier, Kernel kernel) {
    g_autofree char *name = textOf(unit, kernel.name, kernel.name + 1),
                    *declared = textOf(unit, kernel.name, kernel.parameters);
    bool hidden = false;
    for (int i = kernel.parameters; i < kernel.body; i++) hidden |= isAt(unit, i, name);
    if (hidden && (pieceAt(unit, qualifier)->braceDepth > 0 || isAt(unit, kernel.name - 1, "::")))
        return g_strdup("nullptr");
    GString *address = g_string_new(hidden ? "&::" : "&");
    g_string_append(address, declared);
    if (kernel.name + 1 == kernel.parameters && !isAt(unit, kernel.name - 1, "::"))
        appendTemplateArguments(address, unit, qualifier);
    return g_string_free(address, FALSE);
}

static bool isUsedInBody(const Unit *unit, Kernel kernel, int name) {
    for (int i = kernel.body; i < acrossBrackets(unit, kernel.body); i++)
        if (isSameToken(pieceAt(unit, i)->token, pieceAt(unit, name)->token)) return true;
    return false;
}

/* The parameters that are neither pointers nor references, whose classes may have no copy constructor. */
static void captureByMove(GString *captures, const Unit *unit, Kernel kernel) {
    for (int i = kernel.parameters + 2; i < acrossBrackets(unit, kernel.parameters); i++) {
        if (isAt(unit, i, "<")) i = MAX(i, closingAngle(unit, i));
        const bool followsType =
            (isName(unit, i - 1) && !isAmong(unit, i - 1, "const __restrict__ __restrict")) || isAt(unit, i - 1, ">");
        if (!followsType || !isName(unit, i) || !isAmong(unit, i + 1, ", ) =") || !isUsedInBody(unit, kernel, i))
            continue;
        g_autofree char *name = textOf(unit, i, i + 1);
        g_string_append_printf(captures, ", %s = ::ambi::copiedOrMoved(%s)", name, name);
    }
}

/* A reference parameter must not be copied. */
static char *capturesOf(const Rewrite *rewrite, Kernel kernel) {
    const Unit *unit = &rewrite->unit;
    GString *captures = g_string_new("=");
    if (rewrite->options.movesArguments) captureByMove(captures, unit, kernel);
    bool inDefault = false;
    for (int i = kernel.parameters + 1; i < acrossBrackets(unit, kernel.parameters); i++) {
        inDefault = isAt(unit, i, "=") || (inDefault && !isAt(unit, i, ","));
        const int name = i + 1 + isAmong(unit, i + 1, "__restrict__ __restrict");
        if (inDefault || !isAt(unit, i, "&") || !isName(unit, name) || !isAmong(unit, name + 1, ", ) =")) continue;
        g_autofree char *text = textOf(unit, name, name + 1);
        g_string_append_printf(captures, ", &%s", text);
    }
    return g_string_free(captures, FALSE);
}

static bool isParameterName(const Unit *unit, Kernel kernel, int name) {
    for (int i = kernel.parameters + 1; i < acrossBrackets(unit, kernel.parameters); i++) {
        const bool isDeclared = isAmong(unit, i + 1, ", ) =") && !isAmong(unit, i - 1, "( , < ::");
        if (isDeclared && isName(unit, i) && isSameToken(pieceAt(unit, i)->token, pieceAt(unit, name)->token))
            return true;
    }
    return false;
}

/* The arguments of __launch_bounds__, in their parentheses. There are none if a parameter hides a name in them. */
static char *boundsOf(const Unit *unit, int qualifier, Kernel kernel) {
    int i = qualifier - 1;
    while (!endsDeclaration(unit, i)) i = MIN(i, acrossBrackets(unit, i)) - 1;
    while (i < kernel.body && !(isAt(unit, i, "__launch_bounds__") && isAt(unit, i + 1, "("))) i++;
    const int end = acrossBrackets(unit, i + 1);
    bool isUsable = i < kernel.body;
    for (int name = i + 2; name < end && isUsable; name++) isUsable = !isParameterName(unit, kernel, name);
    return isUsable ? textOf(unit, i + 1, end + 1) : g_strdup("()");
}

/* The body reads its loop's copy of an index variable, unless the name may mean something else there. A lambda or a
 * local class cannot see the copy, and a kernel that waits would only have to save it at each switch. */
static void useOwnIndex(Rewrite *rewrite, Kernel kernel, const char *index) {
    const Unit *unit = &rewrite->unit;
    const int end = acrossBrackets(unit, kernel.body);
    for (int i = kernel.parameters; i < end; i++)
        if (isAmong(unit, i, "struct class union __shared__ ambi_syncthreads") ||
            (isAt(unit, i, index) && !isAt(unit, i + 1, ".")))
            return;
    for (int i = kernel.body; i < end; i++) {
        if (bodyOfLambda(unit, i) != UNPAIRED) i = acrossBrackets(unit, bodyOfLambda(unit, i));
        else if (isAt(unit, i, index) && !isAmong(unit, i - 1, ". -> ::"))
            replaceToken(rewrite, i, "ambiOwn.%s", index);
    }
}

void rewriteKernel(Rewrite *rewrite, int qualifier) {
    Unit *unit = &rewrite->unit;
    Kernel kernel;
    replaceToken(rewrite, qualifier, "          ");
    if (!findKernel(unit, qualifier, &kernel)) return;

    const int end = acrossBrackets(unit, kernel.body);
    g_autofree char *name = textOf(unit, kernel.name, kernel.name + 1), *address = addressOf(unit, qualifier, kernel),
                    *captures = capturesOf(rewrite, kernel), *bounds = boundsOf(unit, qualifier, kernel);
    g_autofree char *taker = takerOf(rewrite, kernel);
    g_array_append_val(rewrite->kernels, kernel);
    for (int i = kernel.body; i < end && !unit->error; i++) {
        if (isAmong(unit, i, "__func__ __FUNCTION__ __PRETTY_FUNCTION__")) replaceToken(rewrite, i, "\"%s\"", name);
        if (startsLaunch(unit, i))
            failAt(unit, i,
                   "ambi: a launch within a kernel (dynamic parallelism) is not available on the CPU back end. Launch "
                   "it from the host.");
        if (isAt(unit, i, "__global__")) failAt(unit, i, "a kernel cannot be declared within a kernel");
    }
    static const char *const indices[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    for (size_t i = 0; i < G_N_ELEMENTS(indices); i++) useOwnIndex(rewrite, kernel, indices[i]);
    insertBefore(rewrite, kernel.body,
                 "{ struct ambiSelf { static auto find() { return [](auto ambiTake) -> decltype(%s(%s)) { return "
                 "%s(%s); }; } "
                 "static constexpr unsigned maxThreads() { return ::ambi::threadBound%s; } }; "
                 "::ambi::enterKernel<ambiSelf, %d>(\"%s\", [%s](::ambi::Indices ambiOwn __attribute__((unused))) "
                 "mutable -> void ",
                 taker, address, taker, address, bounds, rewrite->sizesSharedArrays, name, captures);
    insertAfter(rewrite, end, "); }");
}
