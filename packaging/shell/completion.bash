# Bash completion for rehearse. It reads the program's own help, and so cannot fall behind it.
# shellcheck shell=bash

_rehearse() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} subcommands help words=
    help=$("$1" --help 2>/dev/null)
    subcommands=$(sed -n '/^Usage/q; s/^  \([a-z]\{1,\}\)  .*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$subcommands"; then
        help=$("$1" "${COMP_WORDS[1]}" --help)
    fi
    if [[ $word == -* ]]; then
        words=$(sed -n 's/^ *\(-., *\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$(sed -n "s/^ *$previous \([a-z-]*|[a-z0-9:|-]*\).*/\1/p" <<<"$help" | tr '|' ' ')
    elif ((COMP_CWORD == 1)); then
        words=$subcommands
    fi
    # Where this leaves nothing, the shell offers files.
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _rehearse rehearse
