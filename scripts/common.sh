# shellcheck shell=bash
# The set-up that the scripts share. Source it from the project's root.

build_packages=(g++ cmake ninja-build libtbb-dev librandom123-dev libfmt-dev nlohmann-json3-dev libcli11-dev
  libxxhash-dev pkg-config libicu-dev libre2-dev libcsv-dev libpugixml-dev libb64-dev libarchive-dev
  libopencv-core-dev libopencv-imgproc-dev libopencv-imgcodecs-dev libopenmpi-dev openmpi-bin)
# shellcheck disable=SC2034 # the scripts use it
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev librapidcheck-dev groff-base)
clang=${CLANG_VERSION:-22}

# Installs those of the named Debian packages that are missing, and says which.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install the equivalents of: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "There is no sudo here: install them as root, and run this again." >&2 && return 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated; going on with the rest." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# libFuzzer needs Clang, and the sanitized tests share its build.
use_clang() {
  install_missing "clang-$clang" "libclang-rt-$clang-dev"
  export CXX=clang++-$clang
}

# Makes build/venv, with the Python packages that the tests, the linters and the wheel need.
python_packages=(auditwheel mypy 'nanobind<3' numpy patchelf pillow pytest ruff tqdm types-tqdm)
use_python() {
  install_missing python3-dev python3-venv
  [ "$(cat build/venv/packages 2>/dev/null)" != "${python_packages[*]}" ] || return 0
  python3 -m venv build/venv
  build/venv/bin/pip install --quiet --disable-pip-version-check "${python_packages[@]}"
  echo "${python_packages[*]}" >build/venv/packages
}

# [only_target=NAME] build PRESET [more packages]
build() {
  install_missing "${build_packages[@]}" "${@:2}"
  if ! command -v nvcc >/dev/null && [ -x /usr/local/cuda/bin/nvcc ]; then
    echo "nvcc is not on the PATH. To use a GPU, run: PATH=/usr/local/cuda/bin:\$PATH $0" >&2
  fi
  cmake --preset "$1" | grep 'evopuzzle:'
  cmake --build --preset "$1" --target "${only_target:-all}" --parallel "$(nproc)"
}
