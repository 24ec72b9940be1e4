//! Bounded reads and atomic writes, with errors that name the file.

use crate::units::Bytes;
use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// The limit on manifests and other configuration.
pub const CONFIG_LIMIT: Bytes = Bytes::mebi(16);

/// Reads all of `source`, which errors call `name`.
pub fn read_from(source: impl Read, name: &str, limit: Bytes) -> Result<Vec<u8>> {
    // Room for a typical source file, which then takes one call to the system and not eight.
    let mut bytes = Vec::with_capacity(8 << 10);
    source
        .take(limit.0 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= limit.0, "{name}: larger than the limit of {limit}");
    Ok(bytes)
}

pub fn read_bytes(path: &Path, limit: Bytes) -> Result<Vec<u8>> {
    let name = shown(path);
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    ensure!(file.metadata()?.len() <= limit.0, "{name}: larger than the limit of {limit}");
    read_from(file, &name, limit)
}

/// The file's text, exactly as it was saved.
pub fn read_raw(path: &Path, limit: Bytes) -> Result<String> {
    to_text(&read_bytes(path, limit)?, &shown(path))
}

/// The one place where bytes that the user gave become text. Errors call them `name`.
///
/// They are UTF-8, unless a byte-order mark says otherwise, as that of PowerShell 5's `>` does.
pub fn to_text(bytes: &[u8], name: &str) -> Result<String> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(marked, _)| marked);
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
    Ok(text.with_context(|| format!("{name}: not {} text", encoding.name()))?.into())
}

/// The file's text, [`clean`]ed.
pub fn read_text(path: &Path, limit: Bytes) -> Result<String> {
    read_raw(path, limit).map(|text| clean(&text))
}

/// Drops a byte-order mark and turns CRLF into LF.
pub fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Gives `edited`, made from the [`clean`]ed `original`, the original's mark and line ends back.
pub fn restyle(edited: &str, original: &str) -> String {
    let mark = if original.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if original.contains("\r\n") { "\r\n" } else { "\n" };
    format!("{mark}{}", edited.replace('\n', line_end))
}

/// Replaces the file in one step, keeping its permissions and any link that leads to it.
/// A read-only file is refused, although its folder would allow the replacement.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let path = &dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let replace = || -> Result<()> {
        let file = stage(path, text)?;
        if let Ok(old) = fs::metadata(path) {
            ensure!(old.is_file(), "not a regular file");
            ensure!(!old.permissions().readonly(), "it is read-only");
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(rename(&file.into_temp_path(), path)?)
    };
    replace().with_context(|| format!("cannot write {}", shown(path)))
}

/// Windows refuses to rename while another program has either file open, as cargo, an editor or a
/// virus scanner may for a moment. So this tries again for some seconds.
pub fn rename(from: &Path, to: &Path) -> std::io::Result<()> {
    const PAUSE: Duration = Duration::from_millis(10);
    let deadline = Instant::now() + Duration::from_secs(5);
    loop {
        let Err(error) = fs::rename(from, to) else { return Ok(()) };
        // A folder that is in the way gives the same error, and will stay.
        if !crate::system::may_be_in_use(&error) || to.is_dir() || Instant::now() > deadline {
            return Err(error);
        }
        std::thread::sleep(PAUSE);
    }
}

/// Makes the file in one step unless it exists, and says whether it did.
pub fn create(path: &Path, text: &str) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let create = || -> Result<bool> {
        match stage(path, text)?.persist_noclobber(path) {
            Ok(_) => Ok(true),
            // Another process has made it in the meantime.
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            Err(failure) => Err(failure.error.into()),
        }
    };
    create().with_context(|| format!("cannot write {}", shown(path)))
}

fn stage(path: &Path, text: &str) -> Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().context("not a file name")?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Waits for an exclusive lock, which lasts while the result lives. `path` is a file of ours.
pub fn lock(path: &Path) -> Result<File> {
    let lock = || -> std::io::Result<File> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::create(path)?;
        file.lock()?;
        Ok(file)
    };
    lock().with_context(|| format!("cannot lock {}", shown(path)))
}

/// Like [`lock`], for a folder of the user's, in which nothing is made.
pub fn lock_folder(folder: &Path) -> Result<File> {
    crate::system::open_for_locking(folder)
        .and_then(|file| file.lock().map(|()| file))
        .with_context(|| format!("cannot lock {}", shown(folder)))
}

/// In bytes, and 0 if there is no such file.
pub fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

/// The path for a message: relative, if it is below the working directory.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    with_slashes(path.strip_prefix(here).unwrap_or(path))
}

/// The path as messages and stored files spell it on every system. Windows reads `/` too.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A key for caches, which also changes with the tool's version.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), value).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Reads an entry of one of our caches. A missing or damaged one is a miss.
pub fn recall<T: serde::de::DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Stores an entry for [`recall`]. Failing to costs only time, so it is no error.
pub fn remember(path: &Path, value: &impl serde::Serialize) {
    if let Ok(json) = serde_json::to_string(value) {
        write(path, &json).ok();
    }
}

/// Ends any text with a line break, as judges' files do.
pub fn with_last_newline(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mark_tells_utf_16() {
        let text = |bytes: &[u8]| super::to_text(bytes, "a").map_err(|error| error.to_string());
        assert_eq!(text(b"\xff\xfe1\0\x42\x30").unwrap(), "\u{feff}1あ");
        assert_eq!(text(b"\xfe\xff\x001").unwrap(), "\u{feff}1");
        assert_eq!(text(b"\xff\xfe1").unwrap_err(), "a: not UTF-16LE text");
        assert_eq!(text(b"\xff1").unwrap_err(), "a: not UTF-8 text");
    }

    #[test]
    fn of_several_that_create_one_file_one_does_and_none_fails() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let start = std::sync::Barrier::new(8);
        let made = std::thread::scope(|scope| {
            let create = || {
                start.wait();
                super::create(&path, "text").unwrap()
            };
            let threads: Vec<_> = (0..8).map(|_| scope.spawn(create)).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).filter(|&made| made).count()
        });
        assert_eq!(made, 1);
    }
}
