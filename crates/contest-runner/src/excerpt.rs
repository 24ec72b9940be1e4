//! The part of a long text that is worth showing.

use contest_base::files;
use serde::Serialize;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

const BYTES: u64 = 4096;
/// For a user who asked to see outputs or a backtrace.
const AMPLE_BYTES: u64 = 64 << 10;
/// How much is shown around a difference.
const LINES_AROUND: usize = 9;
const COLUMNS_AROUND: usize = 100;

/// What the line that names a panic's place has in it.
pub const PANIC: &str = " panicked at ";

#[derive(Clone, Debug, Default, Serialize)]
pub struct Excerpt {
    pub text: String,
    /// How many bytes of the whole are not in `text`.
    pub omitted: u64,
    /// Where `text` starts, counted from 1, if it was cut out around a difference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_line: Option<usize>,
}

impl Excerpt {
    pub fn head(path: &Path) -> Self {
        Self::output(path, false)
    }

    pub fn tail(path: &Path) -> Self {
        Self::read(path, files::size(path).saturating_sub(BYTES), BYTES)
    }

    pub fn of(text: &str) -> Self {
        let kept = &text.as_bytes()[..text.len().min(BYTES as usize)];
        Self {
            text: String::from_utf8_lossy(kept).into(),
            omitted: (text.len() - kept.len()) as u64,
            first_line: None,
        }
    }

    /// The lines around a byte, and of long lines the columns around it. Where the start of the
    /// text shows that byte well enough, it is that.
    pub fn around(text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let line = before.matches('\n').count();
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
        if line < LINES_AROUND && column < COLUMNS_AROUND && offset < BYTES as usize / 2 {
            return Self::of(text);
        }
        let first = line.saturating_sub(LINES_AROUND / 3);
        let skipped = if column < COLUMNS_AROUND { 0 } else { column - COLUMNS_AROUND / 3 };
        let (mut kept, mut omitted) = (String::new(), text.len());
        for line in text.lines().skip(first).take(LINES_AROUND) {
            let skipped = if line.chars().nth(COLUMNS_AROUND).is_some() { skipped } else { 0 };
            let mut rest = line.chars().skip(skipped);
            let part: String = rest.by_ref().take(COLUMNS_AROUND).collect();
            let dots = |is_cut| if is_cut { "..." } else { "" };
            kept += &format!("{}{part}{}\n", dots(skipped > 0), dots(rest.next().is_some()));
            omitted = omitted.saturating_sub(part.len() + 1);
        }
        Self { text: kept, omitted: omitted as u64, first_line: Some(first + 1) }
    }

    /// The start of a solution's output.
    pub fn output(path: &Path, is_verbose: bool) -> Self {
        Self::read(path, 0, if is_verbose { AMPLE_BYTES } else { BYTES })
    }

    /// The end of a solution's standard error, and the start of its first panic wherever that is.
    pub fn stderr(path: &Path, is_verbose: bool) -> Self {
        let wants_backtrace = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
        let bytes = if is_verbose || wants_backtrace { AMPLE_BYTES } else { BYTES };
        let size = files::size(path);
        let start = size.saturating_sub(bytes);
        let Some(panic) = find_panic(path, start).ok().flatten() else {
            return Self::read(path, start, bytes);
        };
        let half = bytes / 2;
        let [first, last] = [panic, size - half].map(|start| Self::read(path, start, half).text);
        Self { text: format!("{first}\n...\n{last}"), omitted: size - bytes, first_line: None }
    }

    fn read(path: &Path, start: u64, length: u64) -> Self {
        let read = || -> io::Result<Self> {
            let mut file = File::open(path)?;
            let size = file.metadata()?.len();
            file.seek(SeekFrom::Start(start))?;
            let mut bytes = Vec::new();
            file.take(length).read_to_end(&mut bytes)?;
            Ok(Self {
                text: String::from_utf8_lossy(&bytes).into(),
                omitted: size.saturating_sub(bytes.len() as u64),
                first_line: None,
            })
        };
        read().unwrap_or_default()
    }
}

/// Where the first panic's message starts, if that is before `end`.
fn find_panic(path: &Path, end: u64) -> io::Result<Option<u64>> {
    let mut reader = BufReader::new(File::open(path)?);
    let (mut start, mut line) = (0, Vec::new());
    while start < end && reader.read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line);
        // An older compiler's message goes on from a line that the solution left open.
        if let Some(at) = text.find(PANIC).and_then(|at| text[..at].rfind("thread '")) {
            let from_end = (text.len() - at).min(line.len());
            let place = start + (line.len() - from_end) as u64;
            return Ok(if place < end { Some(place) } else { None });
        }
        start += line.len() as u64;
        line.clear();
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_around_a_far_place() {
        let around = |text: &str| Excerpt::around(text, text.find('!').unwrap_or(text.len()));
        assert_eq!(around("1\n2!\n3\n").first_line, None);
        let tall = around(&format!("{}!\n{}", "a\n".repeat(40), "b\n".repeat(40)));
        assert_eq!((&*tall.text, tall.first_line), ("a\na\na\n!\nb\nb\nb\nb\nb\n", Some(38)));
        let wide = around(&format!("ok\n{0}!{0}\n", "é".repeat(5000))).text;
        assert!(wide.starts_with("ok\n...é") && wide.contains('!') && wide.len() < 300, "{wide}");
        assert_eq!(around(&"a\n".repeat(40)).text, "a\na\na\n");
    }
}
