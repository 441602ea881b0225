# shellcheck shell=bash
# Installs what a command of ./run needs and the machine lacks.

mysql_home=${SCDD_TEST_MYSQL:-${XDG_CACHE_HOME:-$HOME/.cache}/scdd/mysql}

has_program() {
    command -v "$1" >/dev/null
}

has_package() {
    [[ $1 == *:* ]] && has_program "${1#*:}" && return
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "${1%:*}" 2>/dev/null) =~ (^|$'\n')installed ]]
}

install_packages() {
    local package missing=() as_root=()
    for package; do
        has_package "$package" || missing+=("${package%:*}")
    done
    ((${#missing[@]} > 0)) || return 0

    if ! has_program apt-get; then
        echo "This is not Debian. If the next step fails, install your system's match for: ${missing[*]}" >&2
        return 0
    fi
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! has_program sudo || ! { sudo -n true || sudo -v; } 2>/dev/null; then
            echo "Some packages are missing, and this account cannot install them. Run this as root:" >&2
            echo "    apt-get update && apt-get install --no-install-recommends ${missing[*]}" >&2
            return 1
        fi
    fi
    echo "Installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 || echo "apt-get update failed; trying the package lists as they are." >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# The major version of the server that the tests start. Its plugins are packaged for each version.
newest_postgresql() {
    local folders=(/usr/lib/postgresql/*/bin/postgres)
    basename "${folders[-1]%/bin/postgres}"
}

has_mysql() {
    [[ -x $mysql_home/bin/mysqld ]] && compgen -G "$mysql_home/lib/libmyodbc*w.so" >/dev/null
}

# Debian has no MySQL. CI must run it; elsewhere it is left out if micromamba is.
install_mysql() {
    if has_mysql; then
        return
    elif has_program micromamba; then
        echo "Installing MySQL from conda-forge into $mysql_home" >&2
        micromamba create --quiet --yes --prefix "$mysql_home" --override-channels --channel conda-forge \
            mysql-server mysql-connector-odbc >&2
    elif [[ ${CI:-} == true ]]; then
        echo "CI tests on MySQL, which needs micromamba on the PATH to install it." >&2
        return 1
    fi
}
