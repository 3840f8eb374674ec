# Sourced by ./play, ./check and the other scripts: installs what is missing, and builds.

# GCC 16, CMake 4.4 and Node 26 are the user's own: Debian 12 has older ones.
play_packages="ninja-build pkgconf libboost1.81-dev nlohmann-json3-dev
  libcli11-dev libncurses-dev libsqlitecpp-dev libsqlite3-dev libcsv-dev libutf8proc-dev
  libsodium-dev libssl-dev libqrcodegencpp-dev"
test_packages="catch2 libvterm-dev python3 python3-jsonschema iproute2 nftables util-linux mount
  libfaketime tmux zbar-tools chromium fonts-dejavu-core"

is_installed() {
  dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
}

# Newer systems have a good enough Boost under its plain name.
boost_package() {
  if apt-cache show libboost1.81-dev >/dev/null 2>&1; then
    echo libboost1.81-dev
  else
    echo libboost-dev
  fi
}

has_new_boost() {
  version=$(sed -n 's/^#define BOOST_VERSION //p' /usr/include/boost/version.hpp 2>/dev/null)
  [ "${version:-0}" -ge 108100 ]
}

# install_packages NAME...
install_packages() {
  wanted="$*"
  command -v apt-get >/dev/null || return 0 # configure() lists them if they prove missing.
  missing=
  for package in $wanted; do
    [ "$package" = libboost1.81-dev ] && has_new_boost && continue
    is_installed "$package" || missing="$missing $package"
  done
  [ -n "$missing" ] || return 0

  echo "Installing:$missing" >&2
  as_root=
  if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    command -v sudo >/dev/null || {
      echo "There is no sudo here. As root, run: apt-get install$missing" >&2
      exit 1
    }
  fi
  $as_root apt-get update -qq >&2 || true # One broken source need not matter.
  missing=$(echo "$missing" | sed "s/libboost1.81-dev/$(boost_package)/")
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends $missing >/dev/null </dev/null
}

# configure DIR [CMAKE OPTION]...
configure() {
  dir=$1
  shift
  generator=
  [ ! -f "$dir/CMakeCache.txt" ] && command -v ninja >/dev/null && generator=-GNinja
  mkdir -p "$dir"
  cmake -S "$root" -B "$dir" $generator "$@" >"$dir/configure.log" 2>&1 && return
  cat "$dir/configure.log" >&2
  echo "Parlor needs GCC 16, CMake 4.4, and these packages (by their Debian names):" >&2
  echo $wanted | fold -s -w 76 | sed 's/^/  /' >&2
  exit 1
}

cores=$(getconf _NPROCESSORS_ONLN)

# build DIR [TARGET]...
build() {
  dir=$1
  shift
  cmake --build "$dir" --parallel "$cores" ${1:+--target "$@"} >&2
}
