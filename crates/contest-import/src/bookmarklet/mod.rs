//! The bookmarklet that sends AtCoder's and Codeforces' pages to the listener, and the secret that it carries.

use crate::http::{FORBIDDEN, Refusal};
use anyhow::{Context, Result, ensure};
use contest_base::files;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Where the listener shows the bookmarklet.
pub const OFFER_PATH: &str = "/bookmarklet";
/// Where the bookmarklet sends a page. The secret follows.
pub const PAGE_PATH: &str = "/page/";

/// The headers that let the bookmarklet read our reply, from whichever page it runs in.
pub const FOR_ANY_PAGE: &str =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Private-Network: true\r\n";

const SECRET_BYTES: usize = 16;

/// The web page from which the user drags the bookmarklet.
pub fn offer(port: u16) -> Result<String> {
    let path = secret_path()?;
    if !path.exists() {
        create_secret(&path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let address = format!("http://127.0.0.1:{port}{PAGE_PATH}{}", read_secret(&path)?);
    let lines = include_str!("send.js").lines().map(str::trim);
    let code: Vec<_> = lines.filter(|line| !line.starts_with("//")).collect();
    let code = code.join(" ").replace("LISTENER_ADDRESS", &address);
    // A browser decodes the link before it runs it. These signs would end it or be decoded.
    let escape =
        |c: char| if "%\"&<>#".contains(c) { format!("%{:02X}", c as u8) } else { c.into() };
    let link: String = code.chars().map(escape).collect();
    Ok(include_str!("offer.html").replace("BOOKMARKLET_CODE", &link))
}

/// The file is read each time, so deleting it disowns the bookmarklet at once.
pub fn check_secret(text: &str) -> Result<(), Refusal> {
    if secret_path().and_then(|path| read_secret(&path)).is_ok_and(|secret| secret == text) {
        return Ok(());
    }
    let cause = "a page with the wrong secret; if it was yours, add the bookmarklet again";
    Err(Refusal::new(FORBIDDEN, cause))
}

/// One for all workspaces, and outside them, so that what it holds is never committed.
pub fn private_folder() -> Result<PathBuf> {
    let folder = dirs::data_local_dir().context("there is no home folder to keep a secret in")?;
    Ok(folder.join("contest"))
}

/// A temporary file in the [`private_folder`], which only its owner can read.
pub fn private_file(text: &str) -> Result<NamedTempFile> {
    let folder = private_folder()?;
    std::fs::create_dir_all(&folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    Ok(file)
}

fn secret_path() -> Result<PathBuf> {
    Ok(private_folder()?.join("bookmarklet-secret"))
}

fn read_secret(path: &Path) -> Result<String> {
    let secret = files::read_text(path, files::CONFIG_LIMIT)?.trim().to_owned();
    ensure!(
        secret.len() == 2 * SECRET_BYTES && secret.chars().all(|c| c.is_ascii_hexdigit()),
        "{} is damaged; delete it",
        path.display()
    );
    Ok(secret)
}

fn create_secret(path: &Path) -> Result<()> {
    let mut bytes = [0; SECRET_BYTES];
    getrandom::fill(&mut bytes)?;
    let file = private_file(&format!("{:032x}\n", u128::from_ne_bytes(bytes)))?;
    match file.persist_noclobber(path) {
        Err(failure) if !path.exists() => Err(failure.error.into()),
        _ => Ok(()),
    }
}
