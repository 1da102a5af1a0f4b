/* One file as far as it can be understood without a compiler: its functions and macros, what each name refers to,
 * the values of constants, and who compiles each line. It guesses where C++ is ambiguous, and accepts any text. */
#pragma once

#include "tree.h"

/* No search for an expression's extent takes more steps, so the work stays linear in the file. */
enum { MAX_STEPS = 200, MAX_ARGUMENTS = 8, NOWHERE = -1 };

/* What an expression is computed from. */
enum {
    FROM_THREAD = 1,
    FROM_BLOCK_SIZE = 2,
    FROM_LANE = 4,      /* a thread's index, modulo 32, 64 or the wave's size */
    FROM_REAL_LANE = 8, /* the last of those */
    FROM_WAVE_SIZE = 16,
    FROM_BALLOT = 32,
};

typedef struct {
    bool isKnown, isWide; /* wide is 64 bits */
    int64_t number;
    Definition *origin; /* the named constant that a person would change */
} Value;

typedef enum { DEFINES_VARIABLE, DEFINES_MACRO, DEFINES_FUNCTION, DEFINES_TYPE } DefinitionKind;

typedef struct {
    int first, end;
} Range;

struct Definition {
    DefinitionKind kind;
    Name *name, *type;
    File *file;
    int piece, offset; /* of the name; the offset is in bytes */
    Definition *rival; /* an earlier definition of the name */
    Range initialiser;
    Value value;
    unsigned traits;
    unsigned live, possible; /* as in Word */
    bool isLocal, isParameter, isConstant, isReassigned, isNarrow, isPointer, isVolatile, isShared;
    bool isGuarded;              /* chosen by a test of the real wave size */
    bool isPerPlatform;          /* chosen by a test of the vendor */
    bool picksLeader, picksVote; /* it is compared with 0; a ballot is shifted by it */
    bool isReported;
    int lastWrite, earlierWrite;               /* pieces, as far as checkBarriers has come */
    bool isStep, isShiftCount;                 /* in a shuffle's distance; and there, after << or >> */
    bool spansWave, givesMask, takesArguments; /* of a function or a macro */
    int assumedLanes;                          /* by a helper such as `return threadIdx.x % 32`, or 0 */
    Definition *assumedThrough;                /* the constant that gives that number, if any */
    bool isKernel;
    const char *signature;  /* of a kernel that is not overloaded and has no default argument; otherwise NULL */
    int templateParameters; /* of that kernel */
};

/* Beside each piece of the unit. */
typedef struct {
    Name *name; /* NULL unless it is a name, outside #include and #pragma */
    Definition *meaning;
    int parent;       /* the bracket around it, or NOWHERE */
    uint8_t live;     /* those who compile it with no build flags */
    uint8_t possible; /* those who compile it with some */
    uint8_t traits;
    bool isGuarded : 1, isPerPlatform : 1, isCondition : 1, isDeclaration : 1;
} Word;

/* A function with its head, or a macro outside any function. */
typedef struct {
    int first, name, body, end;
    bool isMacro, isDevice, isKernel, spansWave, hasBallot;
} Scope;

typedef struct {
    Tree *tree;
    File *file;
    Unit unit;
    Word *words;
    int count;
    GArray *scopes;
    GPtrArray *locals;
    GPtrArray *inReach; /* the files whose definitions it sees, nearest first */
    unsigned visit;
} Code;

/* Calls `visit` for each file, after those that it includes. */
void forEachCode(Tree *tree, void (*visit)(Code *code, void *context), void *context);

/* code.c: reading tokens. An index outside the file is harmless. */
static inline const Word *wordAt(const Code *code, int index) {
    static const Word outside = {.parent = NOWHERE};
    return index >= 0 && index < code->count ? &code->words[index] : &outside;
}
static inline Token tokenAt(const Code *code, int index) { return pieceAt(&code->unit, index)->token; }
static inline bool is(const Code *code, int index, const char *text) { return isAt(&code->unit, index, text); }
static inline bool among(const Code *code, int index, const char *words) { return isAmong(&code->unit, index, words); }
static inline int across(const Code *code, int index) { return acrossBrackets(&code->unit, index); }
static inline int offsetAt(const Code *code, int index) { return (int)(tokenAt(code, index).start - code->file->text); }
static inline Scope *scopeOf(const Code *code, guint index) { return &g_array_index(code->scopes, Scope, index); }
/* "" unless it is a name. */
static inline const char *textAt(const Code *code, int index) {
    return wordAt(code, index)->name ? wordAt(code, index)->name->text : "";
}
static inline unsigned rolesAt(const Code *code, int index) {
    return wordAt(code, index)->name ? wordAt(code, index)->name->known->roles : 0;
}
bool isMember(const Code *code, int index);
/* The start or the end of a directive, or the end of the file. */
bool isEdge(const Code *code, int index);
/* The next piece at the same depth of brackets. */
int stepOver(const Code *code, int index);
/* The first of `stops` at this depth, or the closing bracket or the edge before it. */
int findNext(const Code *code, int first, const char *stops);
/* The other end of the template arguments that this piece opens or closes, or NOWHERE. */
int acrossAngles(const Code *code, int index);
/* Just past the statement or block that starts here. */
int statementEnd(const Code *code, int first);
/* The opening parenthesis of a call by this name, or NOWHERE. */
int callAt(const Code *code, int name);
/* Splits at the commas, and returns their number plus one, or 0 for nothing. It keeps the first MAX_ARGUMENTS. */
int splitRange(const Code *code, Range range, Range parts[MAX_ARGUMENTS]);
int argumentsAt(const Code *code, int open, Range arguments[MAX_ARGUMENTS]);
/* The operands of the binary operator here. */
Range leftOperand(const Code *code, int op);
Range rightOperand(const Code *code, int op);
/* The variable to which the expression around this piece is assigned, or NOWHERE. */
int assignedName(const Code *code, int index);
bool rangeHas(const Code *code, Range range, const char *words);
/* The source text, cut short if it is long. It lives as long as the tree. */
const char *quote(const Code *code, Range range);
/* For a walk over the file: the scope that holds `at`, or NULL. *next starts as 0. */
const Scope *scopeAround(const Code *code, int at, guint *next);
/* The first of the three chevrons of a launch. */
bool opensLaunch(const Code *code, int at);

/* scopes.c */
void findScopes(Code *code);

/* conditions.c */
typedef struct Conditions Conditions;
Conditions *newConditions(void);
/* Takes in the directive that starts here, if it is #if or its kin. */
void followDirective(Code *code, Conditions *conditions, int hash);
void applyConditions(const Conditions *conditions, Word *word);

/* declarations.c: gives each name its meaning. */
void bindNames(Code *code);
/* What the name means outside functions, at the point that bindNames has reached; or NULL. */
Definition *visibleDefinition(Code *code, Name *name);

/* values.c. `resolve` gives the value of the name, or of the `defined`, at *index, and moves past it. */
typedef Value (*Resolver)(const Code *code, int *index, const void *context);
Value evaluateWith(const Code *code, Range range, Resolver resolve, const void *context);
Value evaluate(const Code *code, Range range);
bool hasValue(Value value, int64_t first, int64_t second);
/* WARP_SIZE, kLanes and their like. */
bool namesWaveSize(Name *name);

/* meanings.c: values and traits. */
void settleMeanings(Code *code);
unsigned traitsOf(const Code *code, Range range);
/* The call here acts on a whole wave, so its result depends on the wave's size. */
bool spansWave(const Code *code, int name);
bool isShuffle(const Code *code, int name);
/* Which argument is the lane or the distance. The width follows it. */
int shuffleOperand(const Code *code, int name);
bool givesMask(const Code *code, int name);
/* The expression that is all of a function's body or of a macro; otherwise nothing. */
Range formulaOf(const Code *code, const Scope *scope);
