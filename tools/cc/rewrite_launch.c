/* kernel<<<configuration>>>(arguments) becomes (ambi::Launch(configuration), kernel(arguments)). */
#include "edits.h"

/* Bounds the search for the start of a kernel's name, so that the work stays linear in the file. */
enum { MAX_NAME_TOKENS = 4096 };

static bool isThree(const Unit *unit, int index, const char *angle) {
    return isAt(unit, index, angle) && isAt(unit, index + 1, angle) && isAt(unit, index + 2, angle);
}

bool startsLaunch(const Unit *unit, int index) {
    return isThree(unit, index, "<") && !isAt(unit, index - 1, "operator");
}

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

/* Whether what follows this token can continue an expression that it ends. */
static bool endsOperand(const Unit *unit, int index) {
    if (isName(unit, index)) return !isAmong(unit, index, "return else do case co_return __extension__");
    if (isAt(unit, index, ")")) return !isAmong(unit, acrossBrackets(unit, index) - 1, "if for while switch constexpr");
    return isAt(unit, index, ">") || (isAt(unit, index, "]") && !isAt(unit, acrossBrackets(unit, index) + 1, "["));
}

/* The first token of the postfix expression that ends at `last`, or UNPAIRED. */
static int startOfCallee(const Unit *unit, int last) {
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

/* The last >>> before an argument list: a template in the configuration may end with an earlier one. */
static int closingChevrons(const Unit *unit, int first) {
    int found = UNPAIRED;
    for (int i = first; i < (int)unit->pieces->len && !isAmong(unit, i, "; ) ] }") && !startsLaunch(unit, i); i++) {
        if (isThree(unit, i, ">") && isAt(unit, i + 3, "(") && pieceAt(unit, i + 3)->partner != UNPAIRED) found = i;
        i = acrossBrackets(unit, i);
    }
    return found;
}

static char *lineMarker(const Piece *piece) {
    return g_strdup_printf("\n# %d \"%.*s\n", piece->token.line, piece->file.length ? piece->file.length - 1 : 1,
                           piece->file.length ? piece->file.start + 1 : "\"");
}

void rewriteLaunch(Rewrite *rewrite, int chevrons) {
    Unit *unit = &rewrite->unit;
    const int callee = startOfCallee(unit, chevrons - 1), closing = closingChevrons(unit, chevrons + 3);
    if (closing == UNPAIRED)
        failAt(unit, chevrons, "this launch is not closed: <<< needs >>> and then the arguments in parentheses");
    if (callee == UNPAIRED) failAt(unit, chevrons, "<<< must follow a kernel's name");
    if (unit->error) return;

    g_autofree char *kernel = textOf(unit, callee, chevrons);
    insertBefore(rewrite, callee, "(::ambi::Launch(");
    for (int i = callee; i < chevrons + 3; i++) replaceToken(rewrite, i, "%s", "");
    for (int i = closing + 1; i < closing + 3; i++) replaceToken(rewrite, i, "%s", "");
    if (pieceAt(unit, callee)->token.line == pieceAt(unit, closing)->token.line) {
        replaceToken(rewrite, closing, "), %s", kernel);
    } else { /* the name moves down, and takes its line with it */
        g_autofree char *there = lineMarker(pieceAt(unit, callee)), *back = lineMarker(pieceAt(unit, closing));
        replaceToken(rewrite, closing, "),%s%s%s", there, kernel, back);
    }
    insertAfter(rewrite, acrossBrackets(unit, closing + 3), ")");
}
