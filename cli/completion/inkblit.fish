# Completion for inkblit. Commands, options and choices are read from its --help.

for entry in (inkblit --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) +/\1 /p')
    set -l command (string split -m 1 ' ' $entry)
    complete -c inkblit -n __fish_use_subcommand -f -a $command[1] -d $command[2]

    for line in (inkblit $command[1] --help)
        set -l option (string replace -rf '^  (?:-(.), |    )--([a-z0-9-]+)(?: (\S+))? *(.*)' \
            '$1\n$2\n$3\n$4' -- $line)
        or continue
        set -l flags -l $option[2] -d $option[4]
        test -n "$option[1]"; and set -a flags -s $option[1]
        switch $option[3]
            case ''
            case '*|*'
                set -a flags -x -a (string replace -a '|' ' ' $option[3])
            case FILE OUT FOLDER
                set -a flags -r
            case '*'
                set -a flags -x
        end
        complete -c inkblit -n "__fish_seen_subcommand_from $command[1]" $flags
    end
end
complete -c inkblit -n __fish_use_subcommand -l version -d 'Show the version'
complete -c inkblit -n __fish_use_subcommand -s h -l help -d 'List the commands'
