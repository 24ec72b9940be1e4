//! Hands a problem's page, as HTML, to the reader of its site.

mod answers;
pub(crate) mod html;
pub(crate) mod pieces;
pub(crate) mod statement;

use crate::{Import, atcoder};
use anyhow::Result;
use contest_base::units::Bytes;
use contest_workspace::Url;

/// A rendered page is many times as long as its source.
pub const PAGE_LIMIT: Bytes = Bytes::mebi(16);

pub(crate) const CUT_OFF: &str =
    "the page is cut off before the end of the task; save or download it again";

/// Whether the pages of this URL's site can be read.
pub fn is_readable(url: &Url) -> bool {
    atcoder::has_pages(url)
}

/// The problem at `url`, from a page that the user saved.
pub fn read(page: &str, url: Url) -> Result<Import> {
    atcoder::read(page, Some(url))
}

/// The problems on a page that the bookmarklet sent, which has to give its own URL.
pub(crate) fn read_sent(page: &str) -> Result<Vec<Import>> {
    Ok(vec![atcoder::read(page, None)?])
}
