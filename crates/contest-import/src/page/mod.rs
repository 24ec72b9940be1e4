//! Hands a problem's page, as HTML, to the reader of its site.

mod answers;
pub(crate) mod html;
pub(crate) mod pieces;
pub(crate) mod statement;

use crate::{Import, atcoder, codeforces};
use anyhow::{Context, Result};
use contest_base::units::Bytes;
use contest_workspace::Url;
use html::Element;

/// A rendered page is many times as long as its source.
pub const PAGE_LIMIT: Bytes = Bytes::mebi(16);

pub(crate) const CUT_OFF: &str =
    "the page is cut off before the end of the task; save or download it again";

/// Whether the pages of this URL's site can be read.
pub fn is_readable(url: &Url) -> bool {
    atcoder::has_pages(url) || codeforces::has_pages(url)
}

/// The problem at `url`, or those of the round there, from a page that the user saved.
pub fn read(page: &str, url: &Url) -> Result<Vec<Import>> {
    read_parsed(&html::parse(page)?, url)
}

/// The problems on a page that the bookmarklet sent, which has to give its own URL.
pub(crate) fn read_sent(page: &str) -> Result<Vec<Import>> {
    let page = html::parse(page)?;
    let url = own_url(&page).filter(is_readable);
    read_parsed(
        &page,
        &url.context("the page does not say which task of AtCoder or Codeforces it is")?,
    )
}

fn read_parsed(page: &Element, url: &Url) -> Result<Vec<Import>> {
    if codeforces::has_pages(url) {
        return codeforces::read(page, url);
    }
    Ok(vec![atcoder::read(page, url)?])
}

/// The URL that a page gives as its own.
pub(crate) fn own_url(page: &Element) -> Option<Url> {
    let tag = page.find(&|element| element.attribute("property") == Some("og:url"))?;
    tag.attribute("content")?.parse().ok()
}
