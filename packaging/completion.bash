# shellcheck shell=bash
# Completion for zermelo. It reads the commands, options and games from the program itself.

_zermelo() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 words='' help takes
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+).*/\1/p')"
  else
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    takes=$(awk -v option="$previous" '/^  -/ && index("," $1 ",", "," option ",") && /^  [^ ]+ [^ ]/ { print $2 }' <<<"$help")
    if [[ $takes == *\|* ]]; then
      words=${takes//|/ }
    elif [[ -n $takes ]]; then
      return # a file's name is the default
    elif [[ $word == -* ]]; then
      words=$(awk '/^  -/ { gsub(",", " ", $1); print $1 }' <<<"$help")
    elif ((COMP_CWORD == 2)); then
      [[ $previous == verify ]] || words=$("$program" games | awk '{ print $1 }')
      compopt -o filenames 2>/dev/null
      [[ $previous == games ]] ||
        mapfile -t COMPREPLY < <(compgen -d -- "$word"; compgen -f -- "$word" | grep -E '\.(game|ztb)$')
    fi
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _zermelo zermelo
