# Shared by the checks: installs each tool on first use, and runs cargo for other targets.
# It expects Debian 12 on x86-64, rustup's stable toolchain, and micromamba.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
ROOT=$PWD
export CARGO_INCREMENTAL=0 PYTHONDONTWRITEBYTECODE=1
export TOOLS=${TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/aes-round-tools}
mkdir -p "$TOOLS"

# The commits that were released, the oldest first.
RELEASES=(80e90a8 41d952d a8bee95 812ab38 b004856)

# Vectors from other implementations are optional, and live outside the repository.
if [ -d ../shared/vectors ]; then
  export EXTRA_VECTORS=${EXTRA_VECTORS:-$(realpath ../shared/vectors)}
fi

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_debs() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  as_root apt-get -qq update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@" >/dev/null
}

need_conda() { # folder, then arguments for micromamba
  [ ! -e "$TOOLS/$1/.complete" ] || return 0
  rm -rf "${TOOLS:?}/$1"
  micromamba create -y -q -p "$TOOLS/$1" -c conda-forge "${@:2}"
  touch "$TOOLS/$1/.complete"
}

# Debian 12's own valgrind does not know one encoding of VMOVQ.
need_valgrind() {
  need_debs libc6-dbg
  need_conda valgrind valgrind=3.27.1
  valgrind() { "$TOOLS/valgrind/bin/valgrind" "$@"; }
}

# Unpacks a package of Debian 13 under $TOOLS/$1, and leaves the system as it is.
need_trixie() (
  [ ! -e "$TOOLS/$1/.complete" ] || exit 0
  as_root apt-get -qq update
  mkdir -p "$TOOLS/$1/lists/partial"
  cd "$TOOLS/$1"
  # shellcheck disable=SC2016
  echo "deb $(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p) trixie main" >sources.list
  private=(-qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=- -o APT::Sandbox::User=root
    -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD")
  apt-get "${private[@]}" update
  apt-get "${private[@]}" download "$1/trixie"
  dpkg -x "$1"_*.deb .
  touch .complete
)

# Debian 12's own QEMU computes 256-bit VAES wrongly.
QEMU=$TOOLS/qemu-user/usr/bin
need_qemu() { need_trixie qemu-user; }

need_aarch64() {
  need_debs gcc-aarch64-linux-gnu libc6-dev-arm64-cross
  need_qemu
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
}

has_avx512() {
  [ "$(grep -m1 ^flags /proc/cpuinfo | grep -owE 'vaes|gfni|avx512(bw|vl|dq|vbmi|_vnni)' | wc -l)" = 7 ]
}

# Cargo of the oldest supported Rust, which is also the toolchain for every other target.
msrv() {
  need_conda rust189 --no-deps rust=1.89.0 rust-src=1.89.0 \
    rust-std-{x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu,wasm32-unknown-unknown}=1.89.0 >&2
  PATH=$TOOLS/rust189/bin:$PATH CARGO_TARGET_DIR=$MSRV_TARGET cargo "$@"
}
MSRV_TARGET=$ROOT/target/msrv

# The same, allowing -Zbuild-std for targets that have no prebuilt standard library.
msrv_src() {
  RUSTC_BOOTSTRAP=1 msrv "$@"
}

# Runs a test command, and fails unless vectors were among what passed.
with_vectors() {
  local log
  log=$(mktemp)
  "$@" 2>&1 | tee "$log"
  grep -q 'every_backend_gives_every_vector.* ok' "$log" || fail "no vector ran"
  rm "$log"
}

# The crates that build without std, and the same as arguments for cargo.
mapfile -t NO_STD < <(grep -l '^#!\[no_std\]' crates/*/src/lib.rs | cut -d/ -f2)
NO_STD_PACKAGES=("${NO_STD[@]/#/--package=}")

# What an emulator leaves out: the models' own check, huge batches, and most signatures.
EMULATED=(--skip the_model_gives --skip ::slow:: --skip signature_traits::)

# One build of the crates as a user gets them serves every program that inspects such a build.
USER_TARGET=$ROOT/target/user
# These symbols name each kernel's types. The code is the same.
USER_FLAGS=-Csymbol-mangling-version=v0
