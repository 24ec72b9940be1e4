//! The package and the names that cargo-compete gives a problem.

use super::Wanted;
use super::entries::Names;
use crate::atcoder::urls::is_shared_task;
use contest_workspace::task::{Task, index_in_title};

/// For problem A of abc499: the package `abc499`, the bin `abc499-a` and `src/bin/a.rs`.
pub struct Contest {
    /// `None` for yukicoder's problems, which cargo-compete keeps together.
    pub id: Option<String>,
    pub package: String,
    /// The problem's letter, if it is known.
    index: Option<String>,
}

/// Whether text from a URL can stand in a package's name and in a path.
fn is_plain(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        && text.len() <= 64
}

impl Contest {
    /// Problems that are in no contest share a package that is named after their judge.
    pub fn of(wanted: &Wanted) -> Self {
        let url = wanted.url;
        let task = Task::at(url).filter(|task| is_plain(&task.contest) && is_plain(&task.index));
        let (id, index) = match (task, &url.path()[..]) {
            (Some(task), _) => (Some(task.contest.clone()), letter(wanted, task)),
            (None, ["problems", "no", number]) if url.is_on("yukicoder.me") && is_plain(number) => {
                (None, Some(number.to_string()))
            }
            (None, _) => (Some(wanted.judge.name.clone()), None),
        };
        let package = match id.as_deref().unwrap_or("problems") {
            number if number.starts_with(|c: char| c.is_ascii_digit()) => {
                format!("contest{number}")
            }
            name => name.to_owned(),
        };
        Self { id, package, index }
    }

    /// The names by the problem's letter.
    pub fn names(&self) -> Option<Names> {
        let alias = self.index.as_ref()?.replace('_', "-");
        let name = format!("{}-{alias}", self.package);
        Some(Names { name, source: format!("src/bin/{alias}.rs"), alias })
    }
}

/// Where contests share a task, only the title tells its letter in this one.
fn letter(wanted: &Wanted, task: Task) -> Option<String> {
    let in_title = wanted.title.and_then(index_in_title);
    if is_shared_task(wanted.url, &task.contest) { in_title } else { in_title.or(Some(task.index)) }
}
