/* The files that were asked for, those beside them that they include, and how they include each other. */
#pragma once

#include "known.h"
#include "source/unit.h"

/* Sets of those who might compile a line: ambicc for each back end, and hipcc after a plain renaming. */
enum { ON_CUDA = 1, ON_HIP = 2, ON_CPU = 4, ON_BACKENDS = 7, ON_HIPCC = 8, ON_ALL = 15 };

typedef struct File File;
typedef struct Definition Definition;

typedef struct {
    int piece; /* of its # */
    const char *header;
    File *file; /* NULL if it is not the user's, or was not found */
    bool isQuoted, isConditional, isInBraces;
    unsigned live; /* the back ends that reach it with no build flags */
} Include;

struct File {
    const char *path, *realPath; /* as the user would name it, and absolute with no links */
    char *text;
    size_t bytes;
    bool isGiven;              /* reached from the paths asked for; any other is only read for what it defines */
    bool isInside;             /* really within those paths, and not through a link, so it may be changed */
    const char *protection;    /* why it must not be replaced, completing "the file ..."; or NULL */
    bool isHeader, isInBraces; /* the second: some includer has it within braces */
    GArray *includes;
    GPtrArray *includers;
    Dialect dialect;
    unsigned firmHeaders, allHeaders; /* the dialects of the headers that it reaches outside any #if, and at all */
    Dialect namesSeen;
    bool reachesCudaNames;   /* it, or a file that it includes, has a name of CUDA's runtime */
    unsigned reachedBy;      /* the back ends that compile it with no build flags */
    GHashTable *definitions; /* by Name, outside functions */
    GArray *findings;        /* NULL until the rules have run */
    GArray *doubts;          /* likewise */
    unsigned visit;          /* for searches of the graph */
    int number;              /* in Tree.files */
};

/* A name as the whole tree uses it. */
typedef struct {
    const char *text;
    const Known *known;
    int uses;
    bool isDeclared;       /* by the user */
    const File *macroFile; /* the first that defines it as a macro */
    Definition *latest;    /* outside functions, in any file */
    Definition *local, *visible;
    unsigned visibleAt; /* the Tree.visit for which `visible` holds */
    /* What the patterns say of it, each found once. */
    const struct NameRule *rule;
    const struct Predefined *predefined;
    bool hasRule, hasPredefined, hasWaveSize, namesWaveSize;
} Name;

typedef struct {
    GPtrArray *files;    /* after linkTree, each follows those that it includes */
    GPtrArray *roots;    /* the real paths asked for */
    GPtrArray *problems; /* one message for each file that could not be read or written */
    GHashTable *byRealPath, *names;
    GPtrArray *definitions;
    GStringChunk *strings;
    GString *scratch;
    unsigned visit;
    bool hasCopyCode; /* some class has a destructor or a copy constructor; set by the conversion */
} Tree;

Tree *newTree(void);
void freeTree(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, freeTree)

/* Reads files, and the source files under folders. `paths` ends with NULL. */
void addPaths(Tree *tree, char *const *paths);
/* A file that is only in memory. NULL, with a problem noted, if it is refused. */
File *addText(Tree *tree, const char *path, const char *text, size_t bytes);
/* The file at an absolute path, which is read if the tree came from disk; or NULL. */
File *fileAt(Tree *tree, const char *path);
/* Finds what each #include names, orders the files, and settles their dialects. */
void linkTree(Tree *tree);

void addProblem(Tree *tree, const char *path, const char *reason);
Name *nameOf(Tree *tree, Token token);
/* A header of C, C++ or the system. */
bool isSystemHeader(const char *header);
/* The dialect that offers this header, if any. */
Dialect dialectOfHeader(const char *header);
/* A copy that lives as long as the tree. */
const char *keepText(Tree *tree, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline File *fileOf(const GPtrArray *files, guint index) { return g_ptr_array_index(files, index); }
static inline Include *includeOf(const File *file, guint index) {
    return &g_array_index(file->includes, Include, index);
}
