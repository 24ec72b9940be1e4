//! Finds out whether a package's copy of the LeetCode driver is too old for code that we write.

use crate::manifest::Manifest;
use anyhow::{Result, ensure};
use contest_base::files;
use std::path::Path;

const DRIVER: &str = "leetcode-driver";

/// Each way to use the driver that an earlier release lacked, and text that a `lib.rs` with it has.
const LATER_FEATURES: [(&str, &str); 6] = [
    ("leetcode_driver::checker!", "mod checker"),
    ("leetcode_driver::brute!", "macro_rules! brute"),
    ("leetcode_driver::site!", "macro_rules! site"),
    ("leetcode_driver::main!(|", "macro_rules! solver"),
    ("leetcode_driver::case!", "mod cases"),
    ("leetcode_driver::Calls", "mod cases"),
];

/// Fails, with the remedy, if `code` needs more than the driver of the package in `folder` has.
pub fn check_supports(folder: &Path, code: &str) -> Result<()> {
    let Ok(manifest) = Manifest::read(&folder.join("Cargo.toml")) else { return Ok(()) };
    let path = manifest.get(&["dependencies", DRIVER, "path"]).and_then(|path| path.as_str());
    let Some(driver) = path.map(|path| folder.join(path)) else { return Ok(()) };
    let Ok(source) = files::read_text(&driver.join("src/lib.rs"), files::CONFIG_LIMIT) else {
        return Ok(());
    };
    for (usage, definition) in LATER_FEATURES {
        ensure!(
            !code.contains(usage) || source.contains(definition),
            "this needs a newer {DRIVER} than the one in {}; `contest init --update` brings it",
            files::shown(&driver)
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_driver_lacks_is_refused() {
        let package = tempfile::tempdir().unwrap();
        let write = |path, text| files::write(&package.path().join(path), text).unwrap();
        write("Cargo.toml", "[dependencies]\nleetcode-driver = { path = \"driver\" }\n");
        write("driver/src/lib.rs", "macro_rules! main {}\n");
        assert!(check_supports(package.path(), "leetcode_driver::main!(Solution::f(n));").is_ok());
        for (usage, _) in LATER_FEATURES {
            let fault = check_supports(package.path(), usage).unwrap_err().to_string();
            assert!(fault.contains("contest init --update"), "{fault}");
        }
        write("driver/src/lib.rs", "macro_rules! brute {}\n");
        assert!(check_supports(package.path(), "leetcode_driver::brute!(|n| n);").is_ok());
    }
}
