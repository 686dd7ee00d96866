# Sourced by the other scripts: makes .venv with the pinned packages, and keeps it up to date.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
unset PYTHONDONTWRITEBYTECODE # the packages are compiled as they are first used

# install_debian PACKAGE...: installs those that are absent, where there is apt.
install_debian() {
    command -v apt-get >/dev/null || return 0
    local absent=() package as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            absent+=("$package")
    done
    [ ${#absent[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing ${absent[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${absent[@]}" >&2
}

find_python() {
    local name
    for name in python3.11 python3 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "GlobalRail needs Python 3.11 or later." >&2
    return 1
}

# install_python [EXTRA]: the game, and with `dev` the tools for its tests and checks.
install_python() {
    local extra=${1:-} python pins
    pins=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)
    [ "$(cat "$venv/pins$extra" 2>/dev/null)" != "$root $pins" ] || return 0
    if [ ! -x "$venv/bin/pip" ]; then
        python=$(find_python)
        "$python" -c 'import ensurepip' 2>/dev/null || install_debian python3-venv
        "$python" -m venv --clear "$venv"
    fi
    echo "Installing GlobalRail's packages into .venv" >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --constraint "$root/constraints.txt" --editable "$root${extra:+[$extra]}" >&2
    echo "$root $pins" >"$venv/pins"
    echo "$root $pins" >"$venv/pins$extra"
}

MESA=(libgl1 libegl1 libgl1-mesa-dri libglx-mesa0)
