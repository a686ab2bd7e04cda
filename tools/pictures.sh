#!/usr/bin/env bash
# Remakes the README's screenshot and animation with the game's own renderer. Needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C.UTF-8
frames=$(mktemp -d)
trap 'rm -r "$frames"' EXIT

cargo run --quiet -- screenshot --size 1280x720 -o "$frames/start.png"
convert "$frames/start.png" -quality 88 docs/images/screenshot.jpg

cargo run --quiet -- screenshot --size 800x450 --at bamboo:56,23 --to magistrate -o "$frames/journey.png"
convert -delay 10 "$frames"/journey-*.png \( +clone -set delay 120 \) -resize 640x -quality 55 docs/images/journey.webp
