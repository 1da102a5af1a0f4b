# Reads the output of c++ -E -dD. Of ambi's own headers, it prints each name that a program can use unqualified, with
# the name or number that it stands for, and each other word, such as a member. A property is also given with its struct.

function declare(name, alias) {
    declared[name] = alias ~ /^[A-Za-z0-9_.]+$/ ? "\"" alias "\"" : "NULL"
}

function readToken(token) {
    if (token == "{") {
        hides[++braces] = previous != "\"\"" && !inInline && !(inEnum && hidden == 0)
        hidden += hides[braces]
        if (previous ~ /DeviceProp$/) properties = previous
    } else if (token == "}") {
        hidden -= hides[braces--]
        if (hidden == 0) properties = ""
    } else if (token == "(" || token == ")") {
        parentheses += token == "(" ? 1 : -1
    } else if (token ~ /^[A-Za-z_]/) {
        mentioned[token] = 1
        if (properties != "") mentioned[properties "." token] = 1
        inEnum = inEnum || token == "enum"
        inInline = inInline || (token == "namespace" && previous == "inline")
        isTopLevel = hidden == 0 && parentheses == 0
        isOffered = token ~ /^(make_)?(ambi|hip|cu|nv|roc|__|AMBI_|HIP|CU)/ || previous == "namespace"
        if (isTopLevel && isOffered && !(token in declared)) declare(token, "")
        if (isTopLevel && previous == "=" && lead == "using") declare(typeName = beforePrevious, "")
    }
    isFunction = token == "(" && parentheses == 1 && hidden == 0 && previous ~ /^[a-z]/ && previous !~ /^(asm|decltype)$/
    if (isFunction && !(previous in declared)) declare(previous, "")
    if (token == ";" && hidden == 0 && lead == "using" && beforePrevious == "=") declare(typeName, previous)
    if (token == ";" && hidden == 0 && lead == "typedef" && previous ~ /^[A-Za-z_]/) declare(previous, "")
    if (token == "{" || token == ";") inEnum = inInline = 0
    if (previous ~ /^[;{}]$/) lead = token
    beforePrevious = previous
    previous = token
}

/^# [0-9]+ "/ { isOwn = $3 ~ /^"(include|backend|compat)\//; next }
!isOwn { next }
/^#define / {
    name = $2
    takesArguments = sub(/\(.*/, "", name)
    declare(name, NF == 3 && !takesArguments ? $3 : "")
}
/^#undef / && $2 in declared { declare($2, "") }
/^#/ { next }
{
    gsub(/"([^"\\]|\\.)*"/, " \"\" ")
    gsub(/[^A-Za-z0-9_" ]/, " & ")
    for (i = 1; i <= NF; i++) readToken($i)
}

END {
    for (name in declared) print "DECLARED(" dialect ", \"" name "\", " declared[name] ")"
    for (name in mentioned) if (!(name in declared)) print "MENTIONED(" dialect ", \"" name "\")"
}
