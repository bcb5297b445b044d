# shellcheck shell=bash
# Sourced by the other scripts. It uses the tools that are already here, and keeps what it installs in the user's cache.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/colloquy"
wasm=wasm32-unknown-unknown
conda_rust=1.96.0
trunk_version=0.21.14
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
bindgen_version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
conda_tools="$cache/rust-$conda_rust"
export PATH="$cache/wasm-bindgen-$bindgen_version/bin:$conda_tools/bin:$cache/trunk-$trunk_version/bin:$PATH"

has() { type -P "$1" > /dev/null; }

fail() {
    echo "$1" >&2
    exit 1
}

# A system package is installed only in CI. Anywhere else that is for the user to do.
need_program() {
    local program=$1 debian_package=$2 sudo=
    has "$program" && return
    [[ ${CI:-} == true ]] && has apt-get || fail "Please install $program. On Debian and Ubuntu its package is $debian_package."
    [[ $(id -u) == 0 ]] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$debian_package" > /dev/null
}

need_browser() {
    CHROMIUM=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}
    local on_a_mac="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    if [[ -z $CHROMIUM && -x $on_a_mac ]]; then CHROMIUM=$on_a_mac; fi
    if [[ -z $CHROMIUM ]]; then
        need_program chromium chromium
        CHROMIUM=$(command -v chromium)
    fi
    export CHROMIUM
}

can_build_wasm() {
    has rustc && [[ -d $(rustc --print target-libdir --target $wasm) ]]
}

is_rust_new_enough() {
    has rustc && printf '%s\n' "$oldest_rust" "$(rustc --version | cut -d ' ' -f 2)" | sort -C -V
}

need_rust() {
    if is_rust_new_enough && { can_build_wasm || rustup target add $wasm 2> /dev/null; }; then return; fi
    has micromamba || fail "Please install Rust $oldest_rust or later with rustup (https://rustup.rs), or install micromamba."
    echo "Installing Rust, its wasm target, Trunk and Binaryen in $conda_tools"
    micromamba create -q -y -p "$conda_tools" -c conda-forge \
        "rust=$conda_rust" "rust-std-$wasm=$conda_rust" "trunk=$trunk_version" binaryen=121
    hash -r
}

need_page_tools() {
    need_program npm npm
    need_rust
    has trunk || cargo install trunk --locked --version $trunk_version --root "$cache/trunk-$trunk_version"
    if [[ $(wasm-bindgen --version 2> /dev/null) != "wasm-bindgen $bindgen_version" ]]; then
        # Unoptimised, it builds in a fraction of the time and is still quick to run. Its lock file does not resolve.
        cargo install wasm-bindgen-cli --debug --version "$bindgen_version" --bin wasm-bindgen \
            --root "$cache/wasm-bindgen-$bindgen_version"
        hash -r
    fi
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
    # Trunk downloads wasm-opt if there is none.
    if has wasm-opt; then export TRUNK_OFFLINE=true; fi
}
