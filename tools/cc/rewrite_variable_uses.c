/* Gives each device its own __device__ and __constant__ variables. A definition is recorded with the runtime, and in
 * device code a use of `x` becomes ambi::onDevice(x). That goes by the address, and gives any other operand back, so a
 * name that is mistaken for a variable's does no harm while it is an expression. If it is none, the file does not
 * compile, and ambicc tries again without this pass. */
#include "edits.h"

enum { MAX_STATEMENT_TOKENS = 4096 };

/* What is known of a name. The numbers are tokens. */
typedef struct {
    int declared;    /* as a variable of a namespace; or 0 */
    int staticUntil; /* a function's static variable has the name */
    int hiddenUntil; /* a parameter or a local variable has it */
    bool isTemplate, isInSystemHeader, isAlsoFunction;
    bool mayBeAddress; /* a template's parameter has the name, and may refer to a variable */
} Name;

typedef struct {
    Rewrite *rewrite;
    GHashTable *names;      /* Name, by token */
    GHashTable *statics;    /* the pieces that declare a function's static variable */
    GHashTable *qualifiers; /* the names that may stand before a variable's :: */
    GHashTable *wrapped;    /* the pieces of the uses so far */
} Uses;

static Name *findName(const Uses *uses, int index) {
    const Unit *unit = &uses->rewrite->unit;
    return isName(unit, index) ? g_hash_table_lookup(uses->names, &pieceAt(unit, index)->token) : NULL;
}

static void noteVariable(const Uses *uses, int index, bool isLocal, bool isTemplate) {
    const Unit *unit = &uses->rewrite->unit;
    Name *name = findName(uses, index);
    if (!name) g_hash_table_insert(uses->names, (void *)&pieceAt(unit, index)->token, name = g_new0(Name, 1));
    if (isLocal) g_hash_table_add(uses->statics, (void *)pieceAt(unit, index));
    else if (!name->declared) name->declared = index;
    name->isTemplate |= isTemplate;
    name->isInSystemHeader |= pieceAt(unit, index)->inSystem;
    if (isAt(unit, index - 1, "::")) addName(uses->qualifiers, unit, index - 2);
}

/* A constant is the same on every device, unless it holds a variable's address. */
static bool mayPointAtVariable(const Uses *uses, Declarator declared, int end) {
    for (int i = declared.end; i < end; i++)
        if (findName(uses, i)) return true;
    return false;
}

/* One that a call computes may lie among the writable variables, where the runtime would take it for the host's. */
static bool isComputed(const Unit *unit, DeviceDeclaration declaration, Declarator declared) {
    return isUsers(unit, declared.name) && !declarationSays(unit, declaration, "constexpr &") &&
           holds(unit, declared.end, declaration.end - 1, "(");
}

static void recordVariables(const Uses *uses, DeviceDeclaration declaration, bool isLocal) {
    const Unit *unit = &uses->rewrite->unit;
    if (declarationSays(unit, declaration, "__shared__ typedef using thread_local __thread")) return;
    const bool isTemplate = declarationSays(unit, declaration, "template");
    const bool isManaged = declarationSays(unit, declaration, "__managed__");
    const bool isExtern = declarationSays(unit, declaration, "extern");
    g_autoptr(GArray) declarators = readDeclarators(unit, declaration);
    for (guint i = 0; i < declarators->len && isAt(unit, declaration.end, ";"); i++) {
        const Declarator declared = g_array_index(declarators, Declarator, i);
        const bool needsRecord = !declared.isReadOnly || mayPointAtVariable(uses, declared, declaration.end) ||
                                 (!isLocal && isComputed(unit, declaration, declared));
        if (declared.isFunction || !needsRecord) continue;
        if (!isManaged) noteVariable(uses, declared.name, isLocal, isTemplate);
        if (isTemplate || (isExtern && !declared.hasInitialiser)) continue;
        int first = declared.name;
        while (isAt(unit, first - 1, "::") && isName(unit, first - 2)) first -= 2;
        g_autofree char *name = textOf(unit, first, declared.name + 1);
        insertAfter(uses->rewrite, declaration.end, " static_assert(::ambi::recordsVariable<%s, %d, %d>());", name,
                    declared.hasInitialiser, isManaged);
    }
}

static bool isInLoopHead(const Unit *unit, int opener) {
    for (int clause = 0; clause < 2 && isAt(unit, opener, ";"); clause++) opener = openerOf(unit, opener);
    return isAt(unit, opener, "(");
}

/* The name of the first variable, if the tokens start as a declaration does; or UNPAIRED. */
static int firstDeclared(const Unit *unit, int first) {
    int words = 0, i = first;
    for (; i - first < MAX_STATEMENT_TOKENS; i++) {
        if (isSpecifier(unit, i) && isAt(unit, i + 1, "(")) i = acrossBrackets(unit, i + 1), words++;
        else if (isAt(unit, i, "<") && closingAngle(unit, i) != UNPAIRED) i = closingAngle(unit, i);
        else if (isAmong(unit, i, "return else do case throw delete goto")) return UNPAIRED;
        else if (isName(unit, i)) words += i == first || !isAt(unit, i - 1, "::");
        else if (words == 0 || !isAmong(unit, i, "* & ::")) break;
    }
    return words > 1 && isName(unit, i - 1) && isAmong(unit, i, "= , ; : [ ( {") ? i - 1 : UNPAIRED;
}

/* The bracket that closes what holds the token, or the first of `stops` before that. */
static int endOfGroup(const Unit *unit, int i, const char *stops) {
    while (pieceAt(unit, i)->token.kind != TOKEN_END && !isAmong(unit, i, ") ] }") && !isAmong(unit, i, stops))
        i = acrossBrackets(unit, i) + 1;
    return i;
}

static bool opensLambdaParameters(const Unit *unit, int opener) {
    return isAt(unit, opener, "(") && isAt(unit, opener - 1, "]") &&
           bodyOfLambda(unit, acrossBrackets(unit, opener - 1)) != UNPAIRED;
}

static bool isStructuredBinding(const Unit *unit, int opener) {
    int before = opener - 1;
    while (isAt(unit, before, "&")) before--;
    return isAt(unit, opener, "[") && isAt(unit, before, "auto");
}

bool declaresLocal(const Unit *unit, int name) {
    if (isName(unit, name - 1))
        return endsOperand(unit, name - 1) && !isAmong(unit, name - 1, "sizeof delete throw and or not xor");
    const int opener = openerOf(unit, name);
    if (isStructuredBinding(unit, opener)) return true;
    if (opensLambdaParameters(unit, opener)) return isAmong(unit, name - 1, "* & >");
    if (isAt(unit, opener, "(") && opener == name - 2 && isAmong(unit, name - 1, "* &"))
        return isAmong(unit, opener - 1, "char short int long unsigned float double void const");
    const bool isCondition = isAmong(unit, opener - 1, "if while switch") && isAt(unit, name + 1, "=");
    if (isAt(unit, opener, "(")
            ? !isCondition && !isAt(unit, opener - 1, "for")
            : isAt(unit, opener, "[") || isInLoopHead(unit, opener) || !isAt(unit, endOfGroup(unit, name, ";"), ";"))
        return false;
    int before = name - 1;
    while (isAmong(unit, before, "* &")) before--;
    const int first = firstDeclared(unit, opener + 1);
    return first == name || (first != UNPAIRED && first < name && isAt(unit, before, ","));
}

static int endOfScope(const Unit *unit, int name) {
    int end = endOfGroup(unit, name, "");
    if (isAt(unit, end, "]")) end = endOfGroup(unit, end + 1, "");
    if (!isAt(unit, end, ")") || isAmong(unit, end + 1, "[ (")) return end;
    end = endOfGroup(unit, end + 1, "; {"); /* a loop's, a condition's or a lambda's */
    return MAX(end, acrossBrackets(unit, end));
}

static bool isExpression(const Unit *unit, int index, const Name *name) {
    const int opener = openerOf(unit, index);
    const bool isCaptured = bodyOfLambda(unit, opener) != UNPAIRED && isAmong(unit, index - 1, "[ , &");
    const bool isLabel = isAt(unit, index + 1, ":") && isAmong(unit, index - 1, "; { }");
    const int arguments = isAt(unit, index + 1, "<") ? closingAngle(unit, index + 1) + 1 : index + 1;
    const bool isUnevaluated = opener == index - 1 && isSpecifier(unit, index - 2) && isAt(unit, arguments, ")");
    const bool isType =
        isAt(unit, index + 1, "::") || (isName(unit, index + 1) && !isAmong(unit, index + 1, "and or xor"));
    const bool isCall = name->isAlsoFunction && isAt(unit, arguments, "(");
    return !isCaptured && !isLabel && !isUnevaluated && !isType && !isCall &&
           !isAmong(unit, index - 1, ". -> struct class union enum typename goto using template namespace");
}

static void wrapUse(const Uses *uses, int index, const Name *name) {
    Rewrite *rewrite = uses->rewrite;
    const Unit *unit = &rewrite->unit;
    int first = index;
    while (isAt(unit, first - 1, "::") && hasName(uses->qualifiers, unit, first - 2)) first -= 2;
    if (isAt(unit, first - 1, "::") &&
        (isAt(unit, first - 2, ">") || (isName(unit, first - 2) && endsOperand(unit, first - 2))))
        return; /* a class's member */
    first -= isAt(unit, first - 1, "::");
    if (isAmong(unit, first - 1, ". -> using")) return;
    g_hash_table_add(uses->wrapped, (void *)pieceAt(unit, index));
    const int closing = name->isTemplate && isAt(unit, index + 1, "<") ? closingAngle(unit, index + 1) : UNPAIRED;
    insertBefore(rewrite, first, closing == UNPAIRED ? " ::ambi::onDevice(" : " ::ambi::instanceOnDevice<");
    insertAfter(rewrite, MAX(index, closing), closing == UNPAIRED ? ")" : " >()");
}

static void hideParameters(const Uses *uses, DeviceFunction function, int last) {
    const Unit *unit = &uses->rewrite->unit;
    const int headEnd = function.parameters == UNPAIRED ? function.body : acrossBrackets(unit, function.parameters);
    for (int i = function.first; i < headEnd; i++) {
        Name *name = findName(uses, i);
        const bool followsType = isName(unit, i - 1) || isAmong(unit, i - 1, "* & > ...");
        if (isAt(unit, i, "=") && i > function.parameters) i = endOfGroup(unit, i, ","); /* a default argument */
        if (name && name->mayBeAddress && i < function.parameters) continue;
        if (name && followsType && isAmong(unit, i + 1, ", ) = > [")) name->hiddenUntil = last;
    }
}

/* The name stands for a variable here, unless it declares a local one. */
static void takeUse(const Uses *uses, int index, Name *name) {
    const Unit *unit = &uses->rewrite->unit;
    const bool isVisible = (name->declared && name->declared < index) || index < name->staticUntil;
    const bool isQualified = isAt(unit, index - 1, "::");
    if (!isVisible || (index < name->hiddenUntil && !isQualified)) return;
    if (!isQualified && declaresLocal(unit, index)) name->hiddenUntil = endOfScope(unit, index);
    else if (isExpression(unit, index, name)) wrapUse(uses, index, name);
}

static void wrapUsesIn(const Uses *uses, DeviceFunction function) {
    const Unit *unit = &uses->rewrite->unit;
    const int last = acrossBrackets(unit, function.body);
    const int start = function.parameters == UNPAIRED ? function.body : acrossBrackets(unit, function.parameters);
    hideParameters(uses, function, last);
    for (int i = start; i < last; i++) {
        Name *name = findName(uses, i);
        if (!name || (i < function.body && isAmong(unit, i + 1, "( {"))) continue; /* a member that is initialised */
        if (g_hash_table_contains(uses->statics, pieceAt(unit, i))) {
            name->staticUntil = last;
            name->hiddenUntil = 0;
            continue;
        }
        if (!pieceAt(unit, function.body)->inSystem || !pieceAt(unit, i)->inSystem || name->isInSystemHeader)
            takeUse(uses, i, name);
    }
}

/* An initialiser from `first` up to `end`, which whoever uses it evaluates. */
static void wrapUsesInValue(const Uses *uses, int first, int end) {
    const Unit *unit = &uses->rewrite->unit;
    for (int i = first; i < end; i++) {
        const Name *name = findName(uses, i);
        if (bodyOfLambda(unit, i) != UNPAIRED) i = acrossBrackets(unit, bodyOfLambda(unit, i));
        else if (name && name->declared && name->declared < i && isExpression(unit, i, name)) wrapUse(uses, i, name);
    }
}

static void wrapDefaultArguments(const Uses *uses, int parameters) {
    const Unit *unit = &uses->rewrite->unit;
    for (int i = parameters + 1; i < acrossBrackets(unit, parameters); i = acrossBrackets(unit, i) + 1)
        if (isAt(unit, i, "=")) wrapUsesInValue(uses, i + 1, endOfGroup(unit, i, ","));
}

/* Default arguments and members' default values. The host may evaluate them too, and then gets device 0's. */
static void wrapDefaults(const Uses *uses) {
    const Unit *unit = &uses->rewrite->unit;
    const Functions *functions = &uses->rewrite->functions;
    for (guint i = 0; i < functions->list->len; i++) {
        const Function *function = &g_array_index(functions->list, Function, i);
        if (!isInSystemHeader(unit, function->parameters)) wrapDefaultArguments(uses, function->parameters);
    }
    for (guint i = 0; i < functions->members->len; i++) {
        const DeviceDeclaration member = g_array_index(functions->members, DeviceDeclaration, i);
        if (isInSystemHeader(unit, member.end) || declarationSays(unit, member, "static using typedef enum")) continue;
        g_autoptr(GArray) declarators = readDeclarators(unit, member);
        for (guint j = 0; j < declarators->len; j++) {
            const int value = g_array_index(declarators, Declarator, j).end;
            wrapUsesInValue(uses, value, MIN(member.end, endOfGroup(unit, value, ", ;")));
        }
    }
}

static bool isTemplateArgument(const Unit *unit, int name) {
    const int before = name - 1 - isAt(unit, name - 1, "&");
    return (isAt(unit, before, "<") && isAmong(unit, name + 1, ", >")) ||
           (isAt(unit, before, ",") && isAt(unit, name + 1, ">"));
}

/* A template's argument is device 0's address. So where a variable may be one, each parameter that could take it counts
 * as a variable too. */
static void noteTemplateParameters(const Uses *uses) {
    const Unit *unit = &uses->rewrite->unit;
    bool isPassed = false;
    for (int i = 0; i < (int)unit->pieces->len && !isPassed; i++)
        isPassed = isTemplateArgument(unit, i) && !isInSystemHeader(unit, i) && findName(uses, i);
    for (int i = 0; i < (int)unit->pieces->len && isPassed; i++) {
        if (!isAt(unit, i, "template") || !isAt(unit, i + 1, "<") || !isUsers(unit, i)) continue;
        for (int name = i + 2, end = closingAngle(unit, i + 1); name < end; name++) {
            if (!isName(unit, name) || !isAmong(unit, name - 1, "* & auto") || !isAmong(unit, name + 1, ", > ="))
                continue;
            noteVariable(uses, name, false, false);
            findName(uses, name)->mayBeAddress = true;
        }
    }
}

static int compareBodies(const void *a, const void *b) {
    return ((const DeviceFunction *)a)->body - ((const DeviceFunction *)b)->body;
}

/* Those that say __device__, those whose earlier declaration may have said it, and constexpr ones. */
static GArray *listDeviceFunctions(const Uses *uses) {
    const Unit *unit = &uses->rewrite->unit;
    const GArray *all = uses->rewrite->functions.list;
    GArray *found = g_array_copy(uses->rewrite->code.functions);
    g_autoptr(GHashTable) declared = newNameSet();
    for (guint i = 0; i < all->len; i++) {
        const Function *function = &g_array_index(all, Function, i);
        Name *name = findName(uses, function->name);
        if (name && function->name != name->declared) name->isAlsoFunction = true;
        if (function->body == UNPAIRED && function->isForDevice) addName(declared, unit, function->name);
        const bool isConstexpr =
            isUsers(unit, function->parameters) && saysAmong(unit, function->first, function->parameters, "constexpr");
        if (function->body == UNPAIRED) continue;
        if (!function->isForDevice && !isConstexpr && !hasName(declared, unit, function->name)) continue;
        const DeviceFunction added = {function->name, function->parameters, function->body, .first = function->first};
        g_array_append_val(found, added);
    }
    g_array_sort(found, compareBodies);
    return found;
}

/* An instance of a variable template is recorded where it is used, and the host may be its only user. */
static void wrapInstancesIn(const Uses *uses, int first, int end) {
    const Unit *unit = &uses->rewrite->unit;
    for (int i = first; i < end; i++) {
        const Name *name = isAt(unit, i + 1, "<") ? findName(uses, i) : NULL;
        if (name && name->isTemplate && name->declared < i && !g_hash_table_contains(uses->wrapped, pieceAt(unit, i)) &&
            isExpression(unit, i, name))
            wrapUse(uses, i, name);
    }
}

static void wrapHostsInstances(const Uses *uses) {
    const GArray *functions = uses->rewrite->functions.list;
    for (guint i = 0; i < functions->len; i++) {
        const Function *function = &g_array_index(functions, Function, i);
        if (function->body != UNPAIRED && !function->isForDevice && isUsers(&uses->rewrite->unit, function->body))
            wrapInstancesIn(uses, function->body, function->last);
    }
}

static void noteNamespaces(const Uses *uses) {
    const Unit *unit = &uses->rewrite->unit;
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        if (!isAt(unit, i, "namespace") || isAt(unit, i + 1, "std")) continue;
        do addName(uses->qualifiers, unit, ++i);
        while (isAt(unit, ++i, "::"));
    }
}

static void wrapUses(const Uses *uses) {
    noteNamespaces(uses);
    noteTemplateParameters(uses);
    g_autoptr(GArray) functions = listDeviceFunctions(uses);
    wrapDefaults(uses);
    for (int i = 0, done = 0; i < (int)functions->len; i++) {
        const DeviceFunction function = g_array_index(functions, DeviceFunction, i);
        if (function.body < done) continue;
        wrapUsesIn(uses, function);
        done = acrossBrackets(&uses->rewrite->unit, function.body);
    }
    wrapHostsInstances(uses);
}

void rewriteVariableUses(Rewrite *rewrite) {
    const Uses uses = {rewrite, newNameTable(g_free), g_hash_table_new(NULL, NULL), newNameSet(),
                       g_hash_table_new(NULL, NULL)};
    const GArray *lists[] = {rewrite->code.declarations, rewrite->code.staticLocals};
    const guint changes = g_hash_table_size(rewrite->changes);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            const DeviceDeclaration declaration = g_array_index(lists[list], DeviceDeclaration, i);
            recordVariables(&uses, declaration, lists[list] == rewrite->code.staticLocals);
        }
    }
    const bool hasNames = g_hash_table_size(uses.names) > 0;
    if (hasNames) wrapUses(&uses);
    if (rewrite->options.findings)
        rewrite->options.findings->usesVariables = hasNames || g_hash_table_size(rewrite->changes) > changes;
    g_hash_table_unref(uses.names);
    g_hash_table_unref(uses.statics);
    g_hash_table_unref(uses.qualifiers);
    g_hash_table_unref(uses.wrapped);
}
