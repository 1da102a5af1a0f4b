#include "missing.h"

#define PLATFORM_TEST "Keep it behind a test of the platform, with a portable branch beside it"

const Feature missingIntrinsic = {.name = "this intrinsic",
                                  .remedy = "Write it in plain C++, or with AMBI_ASM and a fallback"};
static const Feature group = {.name = "this part of cooperative groups or WMMA", .remedy = PLATFORM_TEST};
static const Feature property = {.name = "this device property", .remedy = PLATFORM_TEST};
static const Feature dialectName = {.name = "this name in native source",
                                    .remedy = "Use ambi's name, or include the vendor's runtime header"};

bool isMemberFeature(const Feature *feature) { return feature == &property || feature == &group; }

static bool isProperty(const Code *code, int member) {
    const Definition *object = wordAt(code, member - 2)->meaning;
    return object && object->type && matchesWhole("cudaDeviceProp|hipDeviceProp_t", object->type->text);
}

const Feature *featureAt(const Code *code, int at, const Scope *scope) {
    const Word *word = wordAt(code, at);
    if (!word->name) return NULL;
    const char *text = word->name->text;
    const unsigned dialects = code->file->dialect | code->file->allHeaders;
    if (isMember(code, at)) {
        g_autofree char *field = isProperty(code, at) ? g_strconcat("ambiDialectDeviceProp.", text, NULL) : NULL;
        return field && !knownAs(field)->mentionedBy ? &property : NULL;
    }
    if (word->meaning || word->isCondition || word->isDeclaration || word->name->known->declaredBy & dialects)
        return NULL;
    if (is(code, at - 1, "::") && wordAt(code, at - 2)->name) {
        const bool isOfGroups = among(code, at - 2, "cg cooperative_groups wmma");
        return isOfGroups && !word->name->known->mentionedBy ? &group : NULL;
    }
    if (strncmp(text, "__", 2) != 0 && strncmp(text, "cu", 2) != 0 && strncmp(text, "CU", 2) != 0 &&
        strncmp(text, "hip", 3) != 0 && strncmp(text, "HIP", 3) != 0 && strncmp(text, "tex", 3) != 0 &&
        strncmp(text, "surf", 4) != 0)
        return NULL;
    const Feature *feature = featureOfName(text, VENDOR_NONE);
    if (feature && feature->vendor == VENDOR_NONE) /* textures, whose names are also common words */
        return is(code, at + 1, "<") || (is(code, at + 1, "(") && !is(code, at, "texture")) ? feature : NULL;
    if (feature || !scope || !scope->isDevice || !is(code, at + 1, "(")) return feature;
    if (word->name->known->declaredBy) return code->file->dialect == DIALECT_AMBI ? &dialectName : &missingIntrinsic;
    return matchesWhole("__(?!builtin|atomic|sync_|asm|attribute|declspec|typeof|alignof|volatile|is_|has_|assume|"
                        "restrict)[a-z]\\w*[^_]",
                        text)
               ? &missingIntrinsic
               : NULL;
}
