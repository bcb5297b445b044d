# shellcheck shell=bash
# Sourced by the other scripts. It uses the tools that are already here, and keeps what it installs in the user's cache.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache="${XDG_CACHE_HOME:-$HOME/.cache}/colloquy"
wasm=wasm32-unknown-unknown
conda_rust=1.96.0
trunk_version=0.21.14
oldest_binaryen=121
quarto_version=1.9.38
sphinx_version=9.0.4
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
bindgen_version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
export PATH="$cache/wasm-bindgen-$bindgen_version/bin:$cache/rust-$conda_rust/bin:$PATH:$cache/tools/bin"

# By convention any value asks for no colour, but Trunk refuses all but this one.
[[ -z ${NO_COLOR:-} ]] || export NO_COLOR=true

has() { type -P "$1" > /dev/null; }

fail() {
    echo "$1" >&2
    exit 1
}

# A system package is installed only in CI. Anywhere else that is for the user to do.
need_program() {
    local program=$1 sudo=
    shift
    has "$program" && return
    [[ ${CI:-} == true ]] && has apt-get || fail "Please install $program. On Debian and Ubuntu that is: apt install $*"
    [[ $(id -u) == 0 ]] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" > /dev/null
}

# Sets a variable to a browser's path, unless the user has. The last of its names is also its Debian package.
need_browser() {
    local variable=$1 on_a_mac="/Applications/$2" path
    shift 2
    path=${!variable:-$(type -P "$@" "$on_a_mac" | head -n 1 || true)}
    if [[ -z $path ]]; then
        need_program "${!#}" "${!#}"
        path=$(type -P "${!#}")
    fi
    export "$variable=$path"
}

need_chromium() {
    need_browser CHROMIUM "Google Chrome.app/Contents/MacOS/Google Chrome" google-chrome chromium-browser chromium
}

# Chromium with no window's machinery runs the tests a third quicker. Debian has it, and anywhere else Chromium itself will do.
need_light_chromium() {
    if [[ -z ${CHROMIUM:-} ]] && (need_program chromium-headless-shell chromium-headless-shell) 2> /dev/null; then
        CHROMIUM=$(type -P chromium-headless-shell)
    fi
    need_chromium
}

can_build_wasm() {
    has rustc && [[ -d $(rustc --print target-libdir --target $wasm) ]]
}

is_rust_new_enough() {
    has rustc && printf '%s\n' "$oldest_rust" "$(rustc --version | cut -d ' ' -f 2)" | sort -C -V
}

# Installs packages from conda-forge in a folder of the cache, which may already hold others.
conda_install() {
    local folder="$cache/$1" verb=create
    shift
    [[ -d $folder/conda-meta ]] && verb=install
    echo "Installing $* in $folder"
    micromamba $verb -q -y -p "$folder" -c conda-forge "$@"
    hash -r
}

need_rust() {
    if is_rust_new_enough && { can_build_wasm || rustup target add $wasm 2> /dev/null; }; then return; fi
    has micromamba || fail "Please install Rust $oldest_rust or later with rustup (https://rustup.rs), or install micromamba."
    conda_install "rust-$conda_rust" "rust=$conda_rust" "rust-std-$wasm=$conda_rust"
}

# A tool that is written in Rust. Building it takes minutes, so that comes last.
need_crate() {
    local name=$1 version=$2
    if has "$name"; then
        return
    elif has micromamba; then
        conda_install tools "$name=$version"
    else
        cargo install "$name" --locked --version "$version" --root "$cache/tools"
    fi
}

need_page_tools() {
    need_program npm npm
    need_rust
    need_crate trunk $trunk_version

    if [[ $(wasm-bindgen --version 2> /dev/null) != "wasm-bindgen $bindgen_version" ]]; then
        # Unoptimised, it builds in a fraction of the time and is still quick to run. Its lock file does not resolve.
        CARGO_PROFILE_DEV_DEBUG=false cargo install wasm-bindgen-cli --debug --version "$bindgen_version" --bin wasm-bindgen \
            --root "$cache/wasm-bindgen-$bindgen_version"
        hash -r
    fi
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
    export TRUNK_OFFLINE=true
}

is_wasm_opt_new_enough() {
    local version
    version=$(wasm-opt --version 2> /dev/null | sed -n 's/^wasm-opt version \([0-9]*\).*/\1/p') || true
    ((${version:-0} >= oldest_binaryen))
}

# Only a published build needs it. An old one fails, or damages the modules, after minutes of compiling.
need_wasm_opt() {
    is_wasm_opt_new_enough && return
    local folder="binaryen-$oldest_binaryen"
    if [[ ! -x $cache/$folder/bin/wasm-opt ]] && has micromamba; then
        conda_install "$folder" "binaryen=$oldest_binaryen"
    fi
    export PATH="$cache/$folder/bin:$PATH"
    is_wasm_opt_new_enough ||
        fail "Please install wasm-opt $oldest_binaryen or later (https://github.com/WebAssembly/binaryen/releases), or install micromamba."
}

# Debian puts it where only root would look.
need_nats() {
    export PATH="$PATH:/usr/sbin"
    need_program nats-server nats-server
}

# What makes a published build small.
need_release_tools() {
    need_wasm_opt
    need_program xz xz-utils
}

# conda-forge's Quarto finds its parts only in an activated environment, so it is run through a launcher.
need_quarto() {
    has quarto && return
    has micromamba || fail "Please install Quarto (https://quarto.org/docs/get-started/), or install micromamba."
    local folder="$cache/quarto-$quarto_version"
    if [[ ! -x $folder/launcher/quarto ]]; then
        conda_install "quarto-$quarto_version" "quarto=$quarto_version"
        mkdir -p "$folder/launcher"
        printf '#!/usr/bin/env bash\nexec micromamba run -p %q %q "$@"\n' "$folder" "$folder/bin/quarto" > "$folder/launcher/quarto"
        chmod +x "$folder/launcher/quarto"
    fi
    export PATH="$folder/launcher:$PATH"
}

# A Sphinx that is already here may lack the extensions, so the tests have one of their own.
need_sphinx() {
    local folder="$cache/sphinx-$sphinx_version"
    if ! "$folder/bin/python" -c 'import myst_parser, sphinx_copybutton' 2> /dev/null; then
        need_program python3 python3 python3-venv
        echo "Installing Sphinx in $folder"
        python3 -m venv --clear "$folder" &&
            "$folder/bin/pip" install -q "sphinx==$sphinx_version" myst-parser==5.2.1 sphinx-copybutton==0.5.2 ||
            fail "Sphinx needs Python 3.11 or later, with venv. On Debian and Ubuntu that is: apt install python3-venv"
    fi
    export PATH="$folder/bin:$PATH"
}
