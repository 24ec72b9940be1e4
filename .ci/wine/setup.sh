# shellcheck shell=bash
# Sets up Wine with a Windows cargo and rustc, and lets this machine's cargo build for Windows.
# To be sourced after tools.sh. It needs Debian and micromamba.
#
# Microsoft's linker and C runtime cannot be had here. lld stands in for the one, and Wine's
# ucrtbase.dll with the start-up code in this folder for the other.
# Wine 8 reports a stack overflow as exit status 0, and its powershell.exe does nothing.
windows_target=x86_64-pc-windows-msvc
windows_rust=1.93.1
wine_home=${tools:?}/wine
wine_sources=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

# windows_path PATH: as programs under Wine spell it.
windows_path() {
    printf 'Z:%s' "${1//\//\\}"
}

# After this, `cargo build --target "$windows_target"` works.
need_windows_target() {
    # The preloader keeps the addresses free that Windows has fixed. Without it, Linux may put the heap
    # there, and one start of a program in several thousand fails with error 1359.
    need_packages wine wine64 wine64-preloader gcc-mingw-w64-x86-64-win32
    # A standard library fits only the very release of the compiler that built it.
    local release sysroot
    release=$(rustc -V | cut -d' ' -f2)
    sysroot=$wine_home/std-$release
    [[ -d $sysroot ]] || conda_install "$sysroot" --no-deps "rust-std-$windows_target=$release"
    [[ -e $wine_home/lib/legacy_stdio_definitions.lib ]] || make_libraries
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER=rust-lld
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $sysroot -L native=$wine_home/lib"
}

# The libraries that rustc asks the linker for.
make_libraries() (
    mkdir -p "$wine_home/lib"
    cd "$wine_home/lib" || exit
    local name lld
    for name in kernel32 ntdll userenv ws2_32 dbghelp advapi32 bcrypt shell32 ole32 user32; do
        cp "/usr/x86_64-w64-mingw32/lib/lib$name.a" "$name.lib"
    done
    x86_64-w64-mingw32-gcc -O1 -Wall -Werror -fno-builtin -c "$wine_sources"/{runtime,start}.c
    {
        printf 'LIBRARY ucrtbase.dll\nEXPORTS\n'
        x86_64-w64-mingw32-objdump -p /usr/lib/x86_64-linux-gnu/wine/x86_64-windows/ucrtbase.dll |
            sed -n '/Ordinal\/Name Pointer/,/^$/s/.*\] \([A-Za-z_][A-Za-z0-9_]*\)$/\1/p' | grep -vx atexit
    } >ucrt.def
    lld=$(rustc --print sysroot)/lib/rustlib/$(rustc --print host-tuple)/bin/rust-lld
    "$lld" -flavor link /machine:x64 /def:ucrt.def /out:ucrt.lib
    "$lld" -flavor link /lib /out:msvcrt.lib runtime.o start.o ucrt.lib
    # A build with `+crt-static` asks for this name.
    cp msvcrt.lib libcmt.lib
    cp msvcrt.lib legacy_stdio_definitions.lib
)

# start_wine FOLDER: starts Wine, with that as its temporary folder. stop_wine ends it.
start_wine() {
    need_windows_target
    export WINEPREFIX=$wine_home/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
    # Left on, explorer.exe is started by the first link and inherits rustc's pipe, so rustc waits for ever.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe,explorer.exe='
    [[ -e $wine_home/bin/link.exe ]] || install_windows_rust
    cargo vendor --quiet --locked --manifest-path "$wine_sources/../../Cargo.toml" "$wine_home/vendor" >/dev/null
    mkdir -p "$wine_home/cargo"
    printf "source.crates-io.replace-with = 'local'\nsource.local.directory = '%s'\n" \
        "$(windows_path "$wine_home/vendor")" >"$wine_home/cargo/config.toml"

    # A server that stays saves seconds on each call. Started here, it holds no pipe of a later one.
    mkdir -p "$WINEPREFIX"
    wineserver --persistent </dev/null &>/dev/null || true
    wineboot </dev/null &>/dev/null
    wine winecfg -v win10
    # Rust's standard library has needed this since 1.78, and Wine 8 lacks it.
    x86_64-w64-mingw32-gcc -Wall -Werror -shared "$wine_sources/random.c" -ladvapi32 \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    local name
    for name in TEMP TMP; do wine reg add 'HKCU\Environment' /f /v $name /d "$(windows_path "$1")" >/dev/null; done
}

install_windows_rust() {
    conda_install "$wine_home/rust" --platform win-64 "rust=$windows_rust"
    mkdir -p "$wine_home/bin"
    # Under this name, lld takes the arguments of Microsoft's linker.
    ln -f "$wine_home/rust/Library/lib/rustlib/$windows_target/bin/rust-lld.exe" "$wine_home/bin/link.exe"
}

# in_wine PROGRAM ARGUMENT...: with the Windows cargo and rustc on its PATH, and no bash.
in_wine() {
    env -u CARGO -u RUSTC -u CONTEST_RUSTC -u CARGO_TARGET_DIR \
        -u CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER -u CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS \
        WINEPATH="$(windows_path "$wine_home/bin");$(windows_path "$wine_home/rust/Library/bin")" \
        LIB="$(windows_path "$wine_home/lib")" CARGO_HOME="$(windows_path "$wine_home/cargo")" wine "$@"
}

stop_wine() {
    wineserver --kill || true
}
