# Completion for inkblit. Commands, options and choices are read from its --help.

# The word that stands for an option's value, such as FILE or on|off.
_inkblit_value() {
    sed -nE "s/^  (-., |    )$2 ([^ ]+).*/\2/p; s/^  $2, --[^ ]+ ([^ ]+).*/\1/p" <<<"$1"
}

_inkblit() {
    local word=$2 previous=$3 help value='' choices=''
    # Bash splits --name=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
        help=$("${1/#\~/$HOME}" --help 2>/dev/null)
        choices=$(sed -nE '/^Commands:/,/^$/s/^  ([a-z]+).*/\1/p' <<<"$help")
    else
        help=$("${1/#\~/$HOME}" "${COMP_WORDS[1]}" --help 2>/dev/null)
    fi
    if [[ $previous =~ ^--?[a-z-]+$ ]]; then
        value=$(_inkblit_value "$help" "$previous")
    fi

    if [[ $value == *'|'* ]]; then
        choices=${value//|/ }
    elif [[ -z $value && $word == -* ]]; then
        choices=$(sed -nE 's/^  (-., |    )(--[a-z0-9-]+).*/\2/p' <<<"$help")
    elif [[ -z $choices && $value =~ ^(FILE|OUT|FOLDER|)$ ]]; then
        compopt -o default 2>/dev/null
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _inkblit inkblit
