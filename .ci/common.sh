# What the scripts in this folder share. It leaves the shell at the repository's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
readonly repo=$PWD module=github.com/tactus/tactus

# Most of a first run is compiling. These make the same code a third sooner: no debug data,
# one thread a package, and fewer collections. go vet has a step of its own.
readonly compiler='-dwarf=false -c=1'
export GOFLAGS="'-gcflags=all=$compiler' -ldflags=-w '-toolexec=env GOGC=400 GOMAXPROCS=1' -vet=off"
export CGO_CFLAGS=-O0 # the only C here calls the window system
PATH="$repo/.ci/bin:$PATH:$(go env GOPATH)/bin"

step() { printf '\n== %s (at %d s)\n' "$*" "$SECONDS"; }

# modules prints the folder of every module, the root's as ".".
modules() { git -C "$repo" ls-files --cached --others --exclude-standard go.mod '*/go.mod' | xargs -n1 dirname | sort; }

# published prints those of the other modules that users get. Nobody requires e2e.
published() { modules | grep -vxE '\.|e2e'; }

# patterns matches every package of the module in this folder, with the programs under
# testdata, which ./... leaves out.
patterns() {
  echo ./...
  git ls-files --cached --others --exclude-standard '*testdata/*.go' | xargs -r -n1 dirname | sort -u | while read -r dir; do
    if [ "$(go -C "$dir" env GOMOD)" = "$PWD/go.mod" ]; then echo "./$dir"; fi
  done
}

# on OS/ARCH COMMAND runs a command for that target.
on() { GOOS=${1%/*} GOARCH=${1#*/} "${@:2}"; }

# optimising PATTERNS COMMAND runs a command whose builds optimise only the packages that match.
# The rest compile a third sooner, but a build with other patterns compiles them again.
optimising() {
  local flags="$GOFLAGS '-gcflags=all=$compiler -N -l'" pattern
  for pattern in $1; do flags+=" '-gcflags=$pattern=$compiler'"; done
  GOFLAGS=$flags "${@:2}"
}

# go_files prints the files that a build of the module in this folder has, with its tests.
go_files() {
  local list='{{range $file := .%s}}{{$.Dir}}/{{$file}}{{println}}{{end}}'
  # shellcheck disable=SC2059
  patterns | xargs go list -e -f "$(printf "$list" GoFiles CgoFiles TestGoFiles XTestGoFiles)" | sed '/^$/d' | sort
}

# only_for_pages prints the packages of the module in this folder that have files for
# js/wasm alone.
only_for_pages() { comm -13 <(go_files) <(on js/wasm go_files) | xargs -r dirname | sort -u; }

check_format() {
  local unformatted
  unformatted=$(git ls-files --cached --others --exclude-standard '*.go' | xargs gofmt -l)
  if [ -n "$unformatted" ]; then
    printf 'not formatted:\n%s\n' "$unformatted"
    return 1
  fi
}

# serve_as_remote has the go command fetch tactus from a copy of this repository, whose
# default branch is HEAD. It sets work to a folder that is removed on exit.
serve_as_remote() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  git clone --quiet --bare "$repo" "$work/tactus.git"
  git -C "$work/tactus.git" branch --force under-test "$(git -C "$repo" rev-parse HEAD)"
  git -C "$work/tactus.git" symbolic-ref HEAD refs/heads/under-test
  git config --file "$work/gitconfig" "url.file://$work/tactus.git.insteadOf" "https://$module"
  export GIT_CONFIG_GLOBAL="$work/gitconfig" GOPRIVATE=$module GIT_ALLOW_PROTOCOL=file
  GOFLAGS+=" '-gcflags=$module/...=$compiler -N -l'" # each version is compiled afresh, and hardly run
}

# siblings DIR prints "path version" for each module of ours that the one in DIR requires.
siblings() {
  awk -v m="$module" '{ sub(/^require /, "") } ($1 == m || index($1, m "/") == 1) && $2 ~ /^v/ && !/=>/ { print $1, $2 }' "$repo/$1/go.mod"
}
