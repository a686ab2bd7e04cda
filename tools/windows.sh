#!/usr/bin/env bash
# Builds for Windows on Debian, and runs the tests under Wine. It needs micromamba.
# The argument is a wrapper of cargo that cross-builds. The usual one is kept beside the conformance suite.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo_windows=${1:-../shared/windows/cargo-windows}

packages=(wine wine64 gcc-mingw-w64-x86-64-win32 xvfb xauth mesa-vulkan-drivers)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
  echo "first run: apt-get install --no-install-recommends ${packages[*]}" >&2
  exit 2
fi
xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$cargo_windows" test --locked --tests --no-fail-fast
