#!/usr/bin/env bash
# Remakes the README's screenshot and animation with the game's own renderer. Needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C.UTF-8
frames=$(mktemp -d)
trap 'rm -r "$frames"' EXIT

cargo run --quiet -- screenshot --size 1280x720 -o "$frames/start.png"
convert "$frames/start.png" -quality 92 docs/images/screenshot.jpg

cargo run --quiet -- screenshot --size 800x450 --to magistrate -o "$frames/journey.png"
# Every third frame, at twice the speed, keeps the file small.
mapfile -t kept < <(printf '%s\n' "$frames"/journey-*.png | awk 'NR % 3 == 0')
convert -delay 16 "${kept[@]}" \( +clone -set delay 120 \) -resize 560x +dither -colors 96 -layers optimize docs/images/journey.gif
