# Fills the manual page's template, given as input, with the subcommands and options that `program --help` lists.

function roff(text) {
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return text
}

# An option may mean different things to different subcommands, so each meaning has its own takers.
function addOption(name, text, taker) {
    if (!(name in meaningCount))
        names[++nameCount] = name
    if (!((name, text) in takers))
        meanings[name, ++meaningCount[name]] = text
    takers[name, text] = takers[name, text] (takerCount[name, text]++ ? ", " : "") taker
}

function printOption(name, text) {
    printf ".TP\n\\fB%s\\fR\n\\&%s.\n", roff(name), roff(text)
    if (takerCount[name, text] <= subcommandCount)
        printf "(%s)\n", takers[name, text]
}

function readHelp(subcommand,    call, line, name, text, field) {
    call = "'" program "' " subcommand " --help"
    while ((call | getline line) > 0) {
        if (subcommand == "" && line ~ /^  [a-z]+  /) {
            split(line, field, " ")
            subcommands[++subcommandCount] = field[1]
            summaries = summaries ".TP\n.B " field[1] "\n" roff(substr(line, 13)) ".\n"
        }
        if (line !~ /^ +-/)
            continue
        # The text starts in a fixed column, on the next line if the option is too long for that.
        name = line
        if (substr(line, textColumn - 1, 1) == " " && line !~ /(Needs|Excludes):( --[a-z-]+)+ *$/)
            name = substr(line, 1, textColumn - 1)
        else
            call | getline line
        text = substr(line, textColumn)
        gsub(/^ +| *(REQUIRED|Needs:|Excludes:).*| +$/, "", name)
        addOption(name, text, subcommand == "" ? "the window" : subcommand)
    }
    if (close(call) != 0)
        exit 1
}

BEGIN {
    textColumn = 37
    readHelp("")
    for (i = 1; i <= subcommandCount; i++)
        readHelp(subcommands[i])
}

$0 == "@SUBCOMMANDS@" { printf "%s", summaries; next }

$0 == "@OPTIONS@" {
    for (i = 1; i <= nameCount; i++)
        for (j = 1; j <= meaningCount[names[i]]; j++)
            printOption(names[i], meanings[names[i], j])
    next
}

{ sub(/@PROJECT_VERSION@/, version); print }
