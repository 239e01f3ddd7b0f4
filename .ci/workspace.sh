# What static and systems share: a workspace of all modules, and a list of the files seen so far.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
touch "$scratch/checked"

# In one workspace, what the modules share is analysed once.
together() { GOWORK=$scratch/go.work "$@"; }
mapfile -t folders < <(modules | xargs realpath)
together go work init "${folders[@]}"

# take_unchecked sets packages to those with files that no earlier call has seen.
take_unchecked() {
  for dir in "${folders[@]}"; do (cd "$dir" && go_files); done | sort | comm -23 - <(sort "$scratch/checked") >"$scratch/new"
  cat "$scratch/new" >>"$scratch/checked"
  mapfile -t packages < <(xargs dirname <"$scratch/new" | sort -u)
}

lint() { GOGC=400 together golangci-lint run --allow-parallel-runners "$@"; }
