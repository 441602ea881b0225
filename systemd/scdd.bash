# shellcheck shell=bash
# Completion for scdd. Commands, options and jobs come from scdd itself, so they cannot fall out of step.

_scdd_jobs() {
    "$1" check --offline --json ${2:+-c "$2"} 2>/dev/null | sed -n 's/.*"job":"\([^"\\]*\)".*/\1/p'
}

_scdd() {
    local program=$1 word=$2 before=$3 command='' file='' offers offer i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        -c | --config)
            [[ ${COMP_WORDS[i + 1]} == = ]] && ((i++))
            file=${COMP_WORDS[++i]}
            ;;
        -*) ;;
        *) command=${command:-${COMP_WORDS[i]}} ;;
        esac
    done

    COMPREPLY=()
    case $before in
    -c | --config | --socket | --keys-from | --metrics-file | =)
        compopt -o default 2>/dev/null
        return 0
        ;;
    --as-of | --limit | --odbc | --source | --target | --key | --grant | --run | --since) return 0 ;;
    esac

    if [[ -z $command && $word == -* ]]; then
        offers=$'--help\n--version\n--config\n--json'
    elif [[ -z $command ]]; then
        offers=$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* || $command == serve || $command == init ]]; then
        offers=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    else
        offers=$(_scdd_jobs "$program" "${file/#\~\//$HOME/}")
    fi
    # Not compgen -W, which would expand a job's name as shell code.
    while IFS= read -r offer; do
        [[ -n $offer && $offer == "$word"* ]] && COMPREPLY+=("$(printf %q "$offer")")
    done <<<"$offers"
    return 0
}

complete -F _scdd scdd
