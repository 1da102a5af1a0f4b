#include "syntax.h"

/* So that the work stays linear in the file. */
enum { MAX_NAME_TOKENS = 4096, MAX_CLAUSE_TOKENS = 256 };

static bool isEnd(const Unit *unit, int index) { return pieceAt(unit, index)->token.kind == TOKEN_END; }

int openingAngle(const Unit *unit, int closing) {
    int depth = 0;
    for (int i = closing; i >= 0 && closing - i < MAX_NAME_TOKENS && !isAmong(unit, i, "; ( [ {");
         i = acrossBrackets(unit, i) - 1) {
        const bool isShift = isAt(unit, i, "<") && (isAt(unit, i - 1, "<") || isAt(unit, i + 1, "<"));
        if (isAt(unit, i + 1, "=") || isShift) continue;
        /* A template's < follows its name; any other compares. */
        depth += isAt(unit, i, ">") - (isAt(unit, i, "<") && isName(unit, i - 1));
        if (depth == 0) return i;
    }
    return UNPAIRED;
}

int closingAngle(const Unit *unit, int opening) {
    int depth = 0;
    for (int i = opening; i - opening < MAX_CLAUSE_TOKENS && !isEnd(unit, i) && !isAmong(unit, i, "; ) ] }");
         i = acrossBrackets(unit, i) + 1) {
        depth += (isAt(unit, i, "<") && isName(unit, i - 1)) - isAt(unit, i, ">");
        if (depth == 0) return i > opening ? i : UNPAIRED;
    }
    return UNPAIRED;
}

int openerOf(const Unit *unit, int index) {
    for (int i = index - 1; i >= 0 && index - i < MAX_NAME_TOKENS; i = acrossBrackets(unit, i) - 1)
        if (isAmong(unit, i, "( [ { ;") || (isAt(unit, i, "}") && !isAt(unit, i + 1, ","))) return i;
    return UNPAIRED;
}

bool endsOperand(const Unit *unit, int index) {
    if (isName(unit, index)) return !isAmong(unit, index, "return else do case co_return __extension__");
    if (isAt(unit, index, ")")) return !isAmong(unit, acrossBrackets(unit, index) - 1, "if for while switch constexpr");
    return isAt(unit, index, ">") || (isAt(unit, index, "]") && !isAt(unit, acrossBrackets(unit, index) + 1, "["));
}

int startOfPostfix(const Unit *unit, int last) {
    for (int i = last; i >= 0 && last - i < MAX_NAME_TOKENS;) {
        if (isAt(unit, i, ">")) {
            i = openingAngle(unit, i) - 1;
        } else if (isAmong(unit, i, ") ]") && pieceAt(unit, i)->partner != UNPAIRED) {
            i = acrossBrackets(unit, i);
            if (!endsOperand(unit, i - 1)) return i;
            i--;
        } else if (isName(unit, i)) {
            const int joint = i - 1 - isAt(unit, i - 1, "template");
            if (!isAmong(unit, joint, ":: . ->")) return i;
            if (!endsOperand(unit, joint - 1)) return joint;
            i = joint - 1;
        } else {
            break;
        }
    }
    return UNPAIRED;
}

static bool startsOperand(const Unit *unit, int index) {
    return isName(unit, index) || pieceAt(unit, index)->token.kind == TOKEN_NUMBER || isAt(unit, index, "(");
}

int endOfUnary(const Unit *unit, int first) {
    int last = first;
    while (last - first < MAX_CLAUSE_TOKENS && isAmong(unit, last, "* & ::")) last++;
    if (!startsOperand(unit, last)) return UNPAIRED;
    for (last = acrossBrackets(unit, last); last - first < MAX_NAME_TOKENS;) {
        const int angle = isName(unit, last) && isAt(unit, last + 1, "<") ? closingAngle(unit, last + 1) : UNPAIRED;
        const bool isCast = isAt(unit, last, ")") && isAt(unit, last - 1, "*");
        if (isCast && isAmong(unit, last + 1, "* &")) last++;
        else if (isAmong(unit, last, "* &") || isCast) last = acrossBrackets(unit, last + 1);
        else if (angle != UNPAIRED && isAmong(unit, angle + 1, "( ::")) last = angle;
        else if (isAmong(unit, last + 1, "( [")) last = acrossBrackets(unit, last + 1);
        else if (isAmong(unit, last + 1, ". -> ::")) last += 2;
        else if (isAt(unit, last, ")") && isName(unit, last + 1)) last++; /* after a cast */
        else return last;
    }
    return UNPAIRED;
}

/* Whether a declaration may start after this token, which openerOf gave. */
static bool opensDeclarations(const Unit *unit, int opener, int name) {
    if (!isAt(unit, opener, "(")) return !isAt(unit, opener, "[");
    if (isAmong(unit, opener - 1, "if while switch")) return isAt(unit, name + 1, "=");
    const bool isLambdas =
        isAt(unit, opener - 1, "]") || isAmong(unit, acrossBrackets(unit, opener) + 1, "{ const noexcept");
    return isAt(unit, opener - 1, "for") || isLambdas;
}

bool isDeclarator(const Unit *unit, int name) {
    if (isName(unit, name - 1)) return endsOperand(unit, name - 1);
    if (isAt(unit, name - 1, "}")) { /* a type's body, or else the end of a statement */
        const int head = acrossBrackets(unit, name - 1) - 1;
        return isAmong(unit, head - isName(unit, head - 1), "struct union class enum") ||
               isAmong(unit, head, "struct union class enum");
    }
    const int opener = openerOf(unit, name);
    /* As in float (*rows)[8]. */
    if (opener == name - 2 && isAt(unit, opener, "(") && isAmong(unit, name - 1, "* &") && isAt(unit, name + 1, ")"))
        return isAmong(unit, name + 2, "[ (") && (endsOperand(unit, opener - 1) || isAt(unit, opener - 1, ","));
    if (!isAmong(unit, name - 1, "* & > , )") || !opensDeclarations(unit, opener, name)) return false;
    bool hasType = false;
    for (int i = name - 1; i > opener && name - i < MAX_CLAUSE_TOKENS; i--) {
        if (isAt(unit, i, ",")) return true;
        if (isAt(unit, i, ")") && isAmong(unit, acrossBrackets(unit, i) - 1, "decltype __attribute__ alignas"))
            return true;
        const bool isWord = isName(unit, i) ? endsOperand(unit, i) : pieceAt(unit, i)->token.kind == TOKEN_NUMBER;
        if (!isWord && !isAmong(unit, i, "* & < > ::")) return false;
        hasType |= isWord;
    }
    return hasType;
}

int bodyOfLambda(const Unit *unit, int introducer) {
    const bool isAttribute = isAt(unit, introducer + 1, "[") || isAt(unit, introducer - 1, "[");
    if (!isAt(unit, introducer, "[") || isAttribute || endsOperand(unit, introducer - 1)) return UNPAIRED;
    for (int i = acrossBrackets(unit, introducer) + 1; i - introducer < MAX_NAME_TOKENS;
         i = acrossBrackets(unit, i) + 1) {
        if (isAt(unit, i, "{")) return pieceAt(unit, i)->partner == UNPAIRED ? UNPAIRED : i;
        if (isEnd(unit, i) || isAmong(unit, i, "; = : ) ] }")) break;
    }
    return UNPAIRED;
}

static guint hashToken(gconstpointer key) {
    enum { MULTIPLIER = 33 };
    const Token *token = key;
    guint hash = 0;
    for (int i = 0; i < token->length; i++) hash = hash * MULTIPLIER + (guchar)token->start[i];
    return hash;
}

static gboolean equalTokens(gconstpointer a, gconstpointer b) {
    return isSameToken(*(const Token *)a, *(const Token *)b);
}

GHashTable *newNameSet(void) { return newNameTable(NULL); }

GHashTable *newNameTable(GDestroyNotify freeValue) {
    return g_hash_table_new_full(hashToken, equalTokens, NULL, freeValue);
}

void addName(GHashTable *names, const Unit *unit, int index) {
    if (isName(unit, index)) g_hash_table_add(names, (void *)&pieceAt(unit, index)->token);
}

bool hasName(GHashTable *names, const Unit *unit, int index) {
    return isName(unit, index) && g_hash_table_contains(names, &pieceAt(unit, index)->token);
}
