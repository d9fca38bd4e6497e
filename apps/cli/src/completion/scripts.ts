// Each script hands the line up to the cursor back to the command line, so none goes stale. It gets a candidate and its
// description on each line, with a tab between them. Where there is none, the shell completes a file's name.

export const SCRIPTS = {
  bash: `_trivet() {
  local IFS=$'\\n'
  # Bash takes what follows the = of a flag for a word of its own.
  COMPREPLY=($("$1" completion bash --line "\${COMP_LINE:0:COMP_POINT}" 2>/dev/null | cut -f1 | sed 's/^.*=//'))
}
complete -o default -F _trivet trivet
`,
  zsh: `_trivet() {
  local -a found
  found=(\${(f)"$(\${words[1]} completion zsh --line "\${(j: :)words[1,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then
    found=("\${(@)found/$'\\t'/:}")
    _describe trivet found
  else
    compset -P '-*='
    _files
  fi
}
compdef _trivet trivet
`,
  fish: `function __trivet
    set -l found (trivet completion fish --line (commandline --current-process --cut-at-cursor | string collect) 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path (commandline --current-token --cut-at-cursor)
    end
end
complete --command trivet --no-files --arguments '(__trivet)'
`,
} as const;
