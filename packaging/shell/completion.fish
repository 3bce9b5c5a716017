# fish completion for rehearse. It reads the program's own help, and so cannot fall behind it.

function __rehearse_offers
    set -l words (commandline --tokenize --current-process --cut-at-cursor)
    set -l word (commandline --current-token)
    set -l help ($words[1] --help 2>/dev/null)
    set -l subcommands (string replace --regex --filter '^  ([a-z]+)  +(.*)' '$1\t$2' -- $help)
    if set -q words[2]; and contains -- $words[2] (string replace --regex '\t.*' '' -- $subcommands)
        set help ($words[1] $words[2] --help)
    end

    if string match --quiet -- '-*' "$word"
        string replace --regex --filter '^ *(?:-., *)?(--[a-z-]+).*' '$1' -- $help
    else if string match --quiet --regex -- '^--[a-z-]+$' $words[-1]
        string replace --regex --filter "^ *$words[-1] ([a-z-]+\|[a-z0-9:|-]+).*" '$1' -- $help | string split '|'
    else if not set -q words[2]
        printf '%s\n' $subcommands
    end
end

complete --command rehearse --arguments '(__rehearse_offers)'
