//! The part of a long text that is worth showing.

use serde::Serialize;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

const BYTES: usize = 4096;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Excerpt {
    pub text: String,
    /// How many bytes of the whole are not in `text`.
    pub omitted: u64,
}

impl Excerpt {
    pub fn head(path: &Path) -> Self {
        Self::read(path, |_| 0)
    }

    pub fn tail(path: &Path) -> Self {
        Self::read(path, |size| size.saturating_sub(BYTES as u64))
    }

    pub fn of(text: &str) -> Self {
        let kept = &text.as_bytes()[..text.len().min(BYTES)];
        Self {
            text: String::from_utf8_lossy(kept).into(),
            omitted: (text.len() - kept.len()) as u64,
        }
    }

    fn read(path: &Path, start: impl Fn(u64) -> u64) -> Self {
        let read = || -> std::io::Result<Self> {
            let mut file = File::open(path)?;
            let size = file.metadata()?.len();
            file.seek(SeekFrom::Start(start(size)))?;
            let mut bytes = Vec::new();
            file.take(BYTES as u64).read_to_end(&mut bytes)?;
            Ok(Self {
                text: String::from_utf8_lossy(&bytes).into(),
                omitted: size.saturating_sub(bytes.len() as u64),
            })
        };
        read().unwrap_or_default()
    }
}
