# Prints a page, the last file, with the code block after each `<!-- snippet: NAME -->` filled from the other files.
# There a region runs from a comment `[NAME] caption` to a comment `[end]`. Regions of one name are joined in order.

function fail(message) {
    print FILENAME ":" FNR ": " message >"/dev/stderr"
    failed = 1
    exit 1
}

{ sub(/\r$/, "") }

FILENAME !~ /\.md$/ {
    if (region != "" && FNR == 1) fail("the file before this one leaves [" region "] open")
    if (match($0, /^ *(\/\/|#) \[[a-z0-9-]+\]/)) {
        split($0, parts, /[][]/)
        if ((parts[2] == "end") == (region == "")) fail("[" parts[2] "] does not pair up")
        region = parts[2] == "end" ? "" : parts[2]
        if (region == "") next
        caption = substr($0, RLENGTH + 1)
        indent = match($0, /[^ ]/)
        if (region in text) text[region] = text[region] "\n"
        if (caption != "") text[region] = text[region] $1 caption "\n"
    } else if (region != "") {
        text[region] = text[region] (/^#/ ? $0 : substr($0, indent)) "\n"
    }
    next
}

replacing && !/^```$/ { next }
{ print; replacing = 0 }

wanted != "" {
    if (!/^```/) fail("a code block must follow the snippet's name")
    printf "%s", text[wanted]
    wanted = ""
    replacing = 1
    next
}

/^```(c|cpp)$/ { fail("this code is no snippet, so nothing compiles it") }

/^<!-- snippet: .* -->$/ {
    wanted = $3
    if (!(wanted in text)) fail("no file has a region [" wanted "]")
}

END { if (replacing && !failed) fail("the last code block is not closed") }
