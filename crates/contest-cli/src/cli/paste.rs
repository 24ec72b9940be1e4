//! Text that the user pastes, or gives as a file.

use super::say;
use anyhow::Result;
use contest_base::files;
use contest_base::units::Bytes;
use contest_runner::system::END_OF_INPUT_KEY;
use std::io::IsTerminal;
use std::path::Path;

/// Reads a file, or for `-` standard input, after saying `what` to paste if a person is there.
pub fn read(path: &Path, limit: Bytes, what: &str) -> Result<String> {
    if path != Path::new("-") {
        return files::read_text(path, limit);
    }
    if std::io::stdin().is_terminal() {
        say(format!("Paste {what}; then press Enter and {END_OF_INPUT_KEY}."));
    }
    let bytes = files::read_from(std::io::stdin(), "standard input", limit)?;
    Ok(files::clean(&files::to_text(&bytes, "standard input")?))
}
