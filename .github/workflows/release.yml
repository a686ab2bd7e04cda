name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was built with, so this one is built in Debian 12.
          - { os: ubuntu-24.04, container: "rust:1.95-bookworm", name: linux-x86_64, program: farwalk }
          - { os: windows-2022, name: windows-x86_64, program: farwalk.exe }
          - { os: macos-15, name: macos-aarch64, program: farwalk }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      ARCHIVE: farwalk-${{ matrix.name }}
      # Players then need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      # These take 6 MB off the program. It then needs glibc 2.36 or later.
      CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS: -C link-arg=-Wl,-z,pack-relative-relocs -C link-arg=-Wl,--icf=safe
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install --yes --no-install-recommends libudev-dev
      - run: cargo build --locked --release --features gamepad
      - name: Play the story with no window
        run: target/release/${{ matrix.program }} playtest
      - name: Pack
        run: |
          mkdir "$ARCHIVE" dist
          cp -r target/release/${{ matrix.program }} README.md LICENSE-* docs "$ARCHIVE"
          mkdir "$ARCHIVE/assets" && cp -r assets/text "$ARCHIVE/assets"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$ARCHIVE.zip" "$ARCHIVE"
          else
            tar -czf "dist/$ARCHIVE.tar.gz" "$ARCHIVE"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes farwalk-*
        env:
          GH_TOKEN: ${{ github.token }}
