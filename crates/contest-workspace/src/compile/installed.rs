//! Where this machine has compilers.

use anyhow::{Context, Result, ensure};
use contest_base::log;
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The compiler that cargo would call in `folder`. Rustup is asked for the real one, since its proxy
/// would choose again in each folder that it runs in.
pub fn chosen_in(folder: &Path) -> Result<PathBuf> {
    let named = env::var_os("RUSTC").map_or("rustc".into(), PathBuf::from);
    let path = if named.components().count() == 1 {
        let name = named.to_string_lossy();
        let name = name.trim_end_matches(EXE_SUFFIX);
        on_path(name).into_iter().next().with_context(|| format!("there is no {name} on PATH"))?
    } else {
        std::path::absolute(named)?
    };
    let Some(rustup) = rustup_behind(&path) else { return Ok(path) };
    let mut which = Command::new(rustup);
    // A download of some minutes is not what the user asked for.
    which.args(["which", "rustc"]).env("RUSTUP_AUTO_INSTALL", "0").current_dir(folder);
    let output = log::output(&mut which).context("cannot run rustup")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let cause = complaint.lines().find_map(|line| line.strip_prefix("error: "));
    ensure!(output.status.success(), "{}", cause.unwrap_or(complaint.trim()));
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Those in `CONTEST_RUSTC`, those of rustup's toolchains that `is_wanted` picks by name, and those on
/// `PATH`. Of rustup's, the user's default comes first.
pub fn others(is_wanted: &dyn Fn(&str) -> bool) -> Vec<PathBuf> {
    let mut paths = paths_in("CONTEST_RUSTC");
    let toolchains = rustup_toolchains().into_iter();
    let wanted = toolchains
        .filter(|folder| is_wanted(&folder.file_name().unwrap_or_default().to_string_lossy()));
    paths.extend(wanted.map(|folder| program_in(&folder.join("bin"), "rustc")));
    paths.extend(on_path("rustc").into_iter().filter(|path| rustup_behind(path).is_none()));
    paths.retain(|path| path.is_file());
    paths.into_iter().filter_map(|path| std::path::absolute(path).ok()).collect()
}

fn rustup_toolchains() -> Vec<PathBuf> {
    let home = match (env::var_os("RUSTUP_HOME"), env::home_dir()) {
        (Some(home), _) => PathBuf::from(home),
        (None, Some(users)) => users.join(".rustup"),
        (None, None) => return Vec::new(),
    };
    let entries = home.join("toolchains").read_dir().into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
    // `stable`, then `nightly`, then versions from the newest.
    folders.sort_by(|a, b| b.cmp(a));
    let settings = std::fs::read_to_string(home.join("settings.toml")).unwrap_or_default();
    if let Ok(settings) = settings.parse::<toml_edit::DocumentMut>()
        && let Some(default) = settings.get("default_toolchain").and_then(|name| name.as_str())
    {
        folders.insert(0, home.join("toolchains").join(default));
    }
    folders
}

/// Rustup's proxies are links to the `rustup` beside them, or copies of it.
fn rustup_behind(program: &Path) -> Option<PathBuf> {
    let rustup = program_in(program.parent()?, "rustup");
    let is_proxy = rustup.metadata().ok()?.len() == program.metadata().ok()?.len();
    if is_proxy { Some(rustup) } else { None }
}

pub fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{EXE_SUFFIX}"))
}

fn on_path(name: &str) -> Vec<PathBuf> {
    let folders = paths_in("PATH").into_iter().filter(|folder| folder.is_absolute());
    folders.map(|folder| program_in(&folder, name)).filter(|path| path.is_file()).collect()
}

/// The entries of a variable that is a list, as `PATH` is.
fn paths_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).collect()
}
