/* kernel<<<configuration>>>(arguments) becomes (ambi::Launch(configuration), kernel(arguments),
 * ambiCpuConfirmLaunch()). */
#include "edits.h"

static bool isThree(const Unit *unit, int index, const char *angle) {
    return isAt(unit, index, angle) && isAt(unit, index + 1, angle) && isAt(unit, index + 2, angle);
}

bool startsLaunch(const Unit *unit, int index) {
    return isThree(unit, index, "<") && !isAt(unit, index - 1, "operator");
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
    const int callee = startOfPostfix(unit, chevrons - 1), closing = closingChevrons(unit, chevrons + 3);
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
    insertAfter(rewrite, acrossBrackets(unit, closing + 3), ", ::ambiCpuConfirmLaunch())");
}
