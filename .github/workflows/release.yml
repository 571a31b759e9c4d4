# Builds what a user can run without Rust, tries each file on its own platform, and attaches them all to a draft release.
# It publishes nothing. CONTRIBUTING.md has the steps of a release.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest that the package supports. A wheel that is built for it serves every later one.
  PYTHON_VERSION: "3.11"
  MATURIN: maturin==1.17.3

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    outputs:
      version: ${{ steps.read.outputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Read the version, which a tag must match
        id: read
        run: |
          package=$(cargo pkgid --locked --package outplay)
          version=${package##*[#@]}
          if [ "$GITHUB_REF_TYPE" = tag ] && [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::the tag is $GITHUB_REF_NAME, but Cargo.toml has version $version"
            exit 1
          fi
          echo "version=$version" >>"$GITHUB_OUTPUT"

  native:
    name: ${{ matrix.target }}
    needs: version
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
      FOLDER: outplay-${{ needs.version.outputs.version }}-${{ matrix.target }}
      # Without it, zstd's C is compiled for the runner's own macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - name: Keep the line ends of the boards and pages that are compiled in
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.PYTHON_VERSION }}

      # Zig links against an older glibc than the runner's, so that the files run on older systems.
      - name: Build for Linux
        if: runner.os == 'Linux'
        env:
          OLDEST_GLIBC: "2.28"
        run: |
          python -m pip install "$MATURIN" cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --locked --release --package outplay --target "$TARGET.$OLDEST_GLIBC"
          maturin build --release --target "$TARGET" --zig --compatibility "manylinux_${OLDEST_GLIBC/./_}" --out dist
      - name: Build for macOS or Windows
        if: runner.os != 'Linux'
        env:
          # So that the files need no Visual C++ runtime beside them.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
        run: |
          python -m pip install "$MATURIN"
          cargo build --locked --release --package outplay --target "$TARGET"
          maturin build --release --target "$TARGET" --out dist

      - name: Pack the command, and try what comes out of the archive
        env:
          COMMAND: ${{ runner.os == 'Windows' && 'outplay.exe' || 'outplay' }}
          ARCHIVER: ${{ runner.os == 'Windows' && 'zipfile' || 'tarfile' }}
          EXTENSION: ${{ runner.os == 'Windows' && 'zip' || 'tar.gz' }}
        run: |
          mkdir "$FOLDER"
          cp -R "target/$TARGET/release/$COMMAND" README.md LICENSE-* boards docs "$FOLDER"
          python -m "$ARCHIVER" --create "dist/$FOLDER.$EXTENSION" "$FOLDER"
          python -m "$ARCHIVER" --extract "dist/$FOLDER.$EXTENSION" unpacked
          python .github/smoke.py command "unpacked/$FOLDER/$COMMAND"
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/*.whl
          python .github/smoke.py package
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  sdist:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Build the source distribution
        run: |
          python -m pip install "$MATURIN"
          maturin sdist --out dist
      - name: Try it
        run: |
          python -m pip install dist/*.tar.gz
          python .github/smoke.py package
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist
          if-no-files-found: error

  page:
    needs: version
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      PAGE: dist/outplay-${{ needs.version.outputs.version }}.html
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ env.PYTHON_VERSION }}
      - name: Build the page
        run: |
          rustup target add wasm32-unknown-unknown
          web/build
          install -D --mode 644 target/outplay.html "$PAGE"
      - name: Try it
        run: |
          python -m pip install playwright==1.66.1
          python .github/smoke.py page "$PAGE"
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: dist
          if-no-files-found: error

  # The one job that may write. It runs none of the project's code, nor of its dependencies'.
  draft:
    needs: [version, native, sdist, page]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files to a draft release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          VERSION: ${{ needs.version.outputs.version }}
        run: |
          sha256sum outplay-* >SHA256SUMS
          gh release create "v$VERSION" --draft --target "$GITHUB_SHA" --title "Outplay $VERSION" --generate-notes ./*
