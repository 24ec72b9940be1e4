//! The bookmarklet and the userscript, which send pages to the listener and fetch solutions from it,
//! and the secret that they carry.

use crate::http::{FORBIDDEN, Refusal};
use crate::submit::offer;
use anyhow::{Context, Result, ensure};
use contest_base::files;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Where the listener shows the bookmarklet.
pub const OFFER_PATH: &str = "/bookmarklet";
/// Where the bookmarklet sends a page. The secret follows.
pub const PAGE_PATH: &str = "/page/";

/// Where the listener gives out the userscript. The secret and a file name follow.
pub const USERSCRIPT_PATH: &str = "/userscript/";

/// The headers that let the bookmarklet read our reply, from whichever page it runs in.
pub const FOR_ANY_PAGE: &str =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Private-Network: true\r\n";

const SECRET_BYTES: usize = 16;

/// The web page from which the user drags the bookmarklet.
pub fn offer(port: u16) -> Result<String> {
    let path = secret_path()?;
    if !path.exists() {
        create_secret(&path)
            .with_context(|| format!("cannot write {}", files::with_slashes(&path)))?;
    }
    let secret = read_secret(&path)?;
    let code = script(port, &secret, Form::Bookmarklet);
    let lines: Vec<_> =
        code.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
    let code = lines.join(" ");
    // A browser decodes the link before it runs it. These signs would end it or be decoded.
    let escape =
        |c: char| if "%\"&<>#".contains(c) { format!("%{:02X}", c as u8) } else { c.into() };
    let link: String = code.chars().map(escape).collect();
    let page = include_str!("offer.html")
        .replace("USERSCRIPT_FOLDER", &format!("{USERSCRIPT_PATH}{secret}"));
    Ok(page.replace("BOOKMARKLET_CODE", &link))
}

/// The userscript at a path after [`USERSCRIPT_PATH`]. Any web page can run a script from another
/// origin, and so learn the secret in it. That is why the path has to have the secret too.
pub fn userscript(port: u16, path: &str) -> Result<String, Refusal> {
    let (secret, file) = path.split_once('/').unwrap_or((path, ""));
    check_secret(secret)?;
    let form =
        if file.starts_with("contest-adding.") { Form::AddingUserscript } else { Form::Userscript };
    Ok(include_str!("header.js").to_owned() + &script(port, secret, form))
}

#[derive(PartialEq)]
enum Form {
    Bookmarklet,
    Userscript,
    /// One that also adds each task whose page is opened.
    AddingUserscript,
}

fn script(port: u16, secret: &str, form: Form) -> String {
    let address = |path| format!("http://127.0.0.1:{port}{path}{secret}");
    include_str!("send.js")
        .replace("PAGE_ADDRESS", &address(PAGE_PATH))
        .replace("SOLUTION_ADDRESS", &address(offer::PATH))
        .replace("IS_USERSCRIPT", &(form != Form::Bookmarklet).to_string())
        .replace("ADDS_OPENED_TASKS", &(form == Form::AddingUserscript).to_string())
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
        files::with_slashes(path)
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
