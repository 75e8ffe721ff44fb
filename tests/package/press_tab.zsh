# press_tab.zsh FOLDER LINE: prints what an interactive zsh, with the completions in FOLDER, makes of LINE and a tab.
zmodload zsh/zpty
zpty shell TERM=dumb zsh -fi
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD"
zpty -w shell 'show() { print "<$BUFFER>"; exit }; zle -N show; bindkey "^M" show; bindkey "^J" show; print READ""Y'
zpty -r shell reply '*READY*'
zpty -w shell "$2"$'\t'
zpty -r shell reply '*<*>*'
print -r -- "${reply##*<}"
