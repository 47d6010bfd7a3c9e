#!/bin/sh
# Make sure that the browser tests have a Chromium. Usage: get-chromium.sh PYTHON
set -eu

for name in chromium chromium-browser google-chrome; do
    if command -v "$name" >/dev/null; then exit 0; fi
done

# Debian's own package, if we may install it without asking. Ubuntu's is only a pointer to a snap.
if grep -qs '^ID=debian' /etc/os-release; then
    if [ "$(id -u)" = 0 ]; then as_root=env; else as_root="sudo -n"; fi
    if $as_root true 2>/dev/null; then
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
        exit 0
    fi
fi

"$1" -m playwright install chromium
