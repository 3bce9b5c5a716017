#compdef rehearse
# Zsh completion for rehearse. It reads the program's own help, and so cannot fall behind it.

local help=$($words[1] --help 2>/dev/null)
local -a subcommands offers
subcommands=(${(f)"$(sed -n '/^Usage/q; s/^  \([a-z]\{1,\}\)  *\(.*\)/\1:\2/p' <<<$help)"})
if ((CURRENT > 2 && ${subcommands[(I)${(b)words[2]}:*]})); then
    help=$($words[1] $words[2] --help)
fi

if [[ $words[CURRENT] == -* ]]; then
    offers=(${(f)"$(sed -n 's/^ *\(-., *\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<$help)"})
elif [[ $words[CURRENT-1] =~ '^--[a-z-]+$' ]]; then
    offers=(${(s:|:)"$(sed -n "s/^ *$words[CURRENT-1] \([a-z-]*|[a-z0-9:|-]*\).*/\1/p" <<<$help)"})
elif ((CURRENT == 2)); then
    _describe subcommand subcommands
fi

if (($#offers)); then
    compadd -a offers
else
    _files
fi
