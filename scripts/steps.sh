# Steps that are skipped while their inputs stay the same.

# fingerprint PATH...: changes with the files, and with where the checkout is.
fingerprint() {
    pwd
    find "$@" \( -name node_modules -o -name dist -o -name __pycache__ \) -prune -o -type f -print0 |
        sort -z | xargs -0 sha256sum | sha256sum
}

# step TITLE STAMP FINGERPRINT COMMAND...: runs the command unless the stamp holds the fingerprint.
step() {
    local title=$1 stamp=$2 wanted=$3
    shift 3
    if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
        echo "==> $title"
        rm -f "$stamp"
        "$@" || return
        echo "$wanted" >"$stamp"
    fi
}
