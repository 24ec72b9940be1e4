//! The variables that the compiler gets.
//!
//! A judge has none of the user's. With them, `option_env!("LOCAL")` or `RUSTC_BOOTSTRAP` would give
//! another program than the judge's, and the cache would keep it. So the compiler gets only what it
//! needs to start, and to find a linker.

use std::process::Command;

/// In upper case, since Windows ignores case. A `*` at the end stands for any ending.
#[rustfmt::skip]
const NEEDED: &[&str] = &[
    // Every system, and rustup.
    "PATH", "HOME", "TMPDIR", "RUSTUP_*", "CARGO_HOME",
    // Linkers and loaders of Unix: gcc, macOS, Nix, Guix, conda and Termux.
    "LD_*", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX",
    "DYLD_*", "SDKROOT", "DEVELOPER_DIR", "MACOSX_DEPLOYMENT_TARGET",
    "NIX_*", "GUIX_*", "CONDA_*", "TERMUX_*", "ANDROID_*",
    // Windows, and the search for Visual Studio.
    "SYSTEM*", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
    "PROGRAMDATA", "PROGRAMFILES*", "PROGRAMW6432", "PROCESSOR_*", "LIB", "LIBPATH", "INCLUDE",
    "VCINSTALLDIR", "VCTOOLS*", "VSINSTALLDIR", "VSCMD_*", "VISUALSTUDIO*", "WINDOWSSDK*", "UCRT*",
    "UNIVERSALCRT*", "WINE*",
];

pub fn keep_only_needed(command: &mut Command) {
    command.env_clear();
    command.envs(std::env::vars_os().filter(|(name, _)| is_needed(&name.to_string_lossy())));
}

fn is_needed(name: &str) -> bool {
    let name = name.to_uppercase();
    NEEDED.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == *pattern,
    })
}

/// For cargo, which needs the user's proxies and registries, but must build as the judge did.
pub fn remove_build_settings(command: &mut Command) {
    for (name, _) in std::env::vars_os() {
        if name == "RUSTC_BOOTSTRAP" || name.to_string_lossy().starts_with("CARGO_PROFILE_") {
            command.env_remove(name);
        }
    }
}
