# shellcheck shell=bash
# What this folder's tests share. They work in a new folder, outside the checkout.
set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# field NAME: from the line of JSON on standard input
field() { grep -oE "\"$1\":\"?[^,\"}]+" | head -n 1 | sed -E 's/^[^:]*:"?//'; }

# same WHAT ONE OTHER
same() {
  if [ -z "$2" ] || [ "$2" != "$3" ]; then fail "$1: '$2' and '$3' should be the same"; fi
  echo "$1: $2"
}

# configure_example [cmake options]: a copy of it, into ./build
configure_example() {
  cp -r "$here/../example" .
  cmake -S example -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
}
