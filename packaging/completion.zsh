#compdef zermelo
# Completion for zermelo. It reads the commands, options and games from the program itself.

local program=${words[1]/#\~/$HOME} help takes
local -a items

if ((CURRENT == 2)); then
  items=(${(f)"$($program --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+) +/\1:/p')"})
  _describe command items
  return
fi

help=$($program $words[2] --help 2>/dev/null)
takes=$(awk -v option=$words[CURRENT-1] '/^  -/ && index("," $1 ",", "," option ",") && /^  [^ ]+ [^ ]/ { print $2 }' <<<$help)
if [[ $takes == *\|* ]]; then
  compadd -- ${(s:|:)takes}
elif [[ -n $takes ]]; then
  [[ $takes == (FILE*|DIR|CMD) ]] && _files
elif [[ $PREFIX == -* ]]; then
  items=(${(f)"$(sed -nE 's/^  (-.,)?(--[a-z-]+)( [^ ]+)? */\2:/p' <<<$help)"})
  _describe option items
elif ((CURRENT == 3)); then
  [[ $words[2] == verify ]] || compadd -- ${(f)"$($program games | awk '{ print $1 }')"}
  [[ $words[2] == games ]] || _files -g '*.(game|ztb)'
fi
