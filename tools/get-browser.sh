#!/bin/sh
# Make sure that the tests have a browser. Usage: get-browser.sh chromium|firefox PYTHON
set -eu

if [ "$1" = chromium ]; then
    package=chromium commands="chromium chromium-browser google-chrome"
else
    package=firefox-esr commands="firefox-esr firefox"
fi

for name in $commands; do
    if command -v "$name" >/dev/null; then exit 0; fi
done

# Debian's own package, if we may install it without asking. Ubuntu's is only a pointer to a snap.
if grep -qs '^ID=debian' /etc/os-release; then
    if [ "$(id -u)" = 0 ]; then as_root=env; else as_root="sudo -n"; fi
    if $as_root true 2>/dev/null; then
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$package" fonts-dejavu-core >/dev/null
        exit 0
    fi
fi

# Without a Firefox, its one test is skipped.
if [ "$1" = chromium ]; then "$2" -m playwright install chromium; fi
