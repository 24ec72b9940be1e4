//! Results as text for people and as JSON for editors.
//!
//! The text has colour codes in it; `anstream` drops them off a terminal and under `NO_COLOR`.

mod added;
mod case;
mod compiler;
pub mod grid;
pub mod history;
pub mod json;
pub mod list;
mod submission;
mod text;
pub(crate) mod trial;
pub(crate) mod vet;

pub use added::added;
pub(crate) use case::sides;
pub(crate) use compiler::painted;
pub(crate) use submission::{handover, judge_and_size};
pub use trial::Detail;

use anstyle::{AnsiColor, Style};
use contest_base::Remark;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
const LABEL: Style = AnsiColor::Cyan.on_default();

pub fn error(error: &anyhow::Error) -> String {
    format!("{BAD}error:{BAD:#} {}", painted(&format!("{error:#}")))
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Note(text) => format!("note: {}", text::printable(text)),
        Remark::Warning(text) => trial::warning(text),
    }
}
