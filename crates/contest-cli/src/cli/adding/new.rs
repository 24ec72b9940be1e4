//! `contest new`.

use super::Editor;
use crate::cli::Status;
use crate::cli::paste::read;
use crate::cli::suites::order_parser;
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_base::units::Bytes;
use contest_import::{Import, leetcode, page};
use contest_workspace::suite::Order;
use contest_workspace::{Url, locate_home};
use std::path::{Path, PathBuf};

const STATEMENT_LIMIT: Bytes = Bytes::mebi(1);

const EXAMPLES: &str = "\
Examples:
  contest new https://atcoder.jp/contests/abc240/tasks/abc240_a
  contest new https://atcoder.jp/contests/abc240/tasks/abc240_b --from saved.html
  contest new https://codeforces.com/problemset/problem/118/A --name string_task
  contest new https://codeforces.com/contest/118/problems --from round.html
  contest new https://leetcode.com/problems/two-sum/ --from -";

/// Add a problem by its URL, offline
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct New {
    url: Url,
    /// [default: from the URL]
    #[arg(long)]
    name: Option<String>,
    /// An AtCoder or Codeforces page's HTML, or LeetCode's statement and Rust starter code as copied; - is standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Which lists of an answer may be in any order [default: what the statement says]
    #[arg(long, value_name = "LISTS", value_parser = order_parser(), num_args = 0..=1, require_equals = true, default_missing_value = "outer", requires = "from")]
    any_order: Option<Order>,
    #[command(flatten)]
    editor: Editor,
}

impl New {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let home = locate_home(manifest)?;
        let problems = match &self.from {
            Some(path) => self.read(path)?,
            None => vec![Import::at(self.url.clone())],
        };
        ensure!(
            self.name.is_none() || problems.len() == 1,
            "--name is for one problem, and this is a round of {}",
            problems.len()
        );
        let mut added = Vec::new();
        for problem in problems {
            let problem = Import { name: self.name.clone(), ..problem };
            added.push(super::announce(contest_import::import(&home, &problem)?));
        }
        self.editor.open(&added);
        Ok(Status::Passed)
    }

    fn read(&self, path: &Path) -> Result<Vec<Import>> {
        let url = self.url.clone();
        let source =
            || if path == Path::new("-") { "standard input".into() } else { files::shown(path) };
        if page::is_readable(&url) {
            ensure!(self.any_order.is_none(), "--any-order is for LeetCode; see `contest match`");
            let html = read(path, page::PAGE_LIMIT, "the HTML of the task's page")?;
            return page::read(&html, &url).with_context(source);
        }
        let pasted =
            read(path, STATEMENT_LIMIT, "the statement's examples and the Rust starter code")?;
        Ok(vec![leetcode::read(url, &pasted, self.any_order).with_context(source)?])
    }
}
