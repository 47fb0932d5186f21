#compdef inkblit
# Commands, options and choices are read from inkblit's --help.

local line action
local -a specs match mbegin mend
local MATCH MBEGIN MEND

if (( CURRENT == 2 )); then
    specs=(${(f)"$(${~words[1]} --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) +/\1:/p')"})
    _describe command specs || compadd -- --help --version
    return
fi

for line in ${(f)"$(${~words[1]} $words[2] --help 2>/dev/null)"}; do
    [[ $line =~ '^  ((-.), |    )(--[a-z0-9-]+)( ([^ ]+))? *(.*)' ]] || continue
    case $match[5] in
    '') action= ;;
    *'|'*) action=":value:(${match[5]//|/ })" ;;
    FILE | OUT | FOLDER) action=':file:_files' ;;
    *) action=":${match[5]//:/\\:}: " ;;
    esac
    line="[${match[6]//[][]/}]$action"
    specs+=("*$match[3]${action:+=}$line" ${match[2]:+"$match[2]$line"})
done
shift words
(( CURRENT-- ))
_arguments $specs '*:file:_files'
