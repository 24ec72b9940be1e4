//! Hands a solution to the user's browser, where they are logged in. We never are.
//!
//! | Route | How |
//! |---|---|
//! | [`cph`] | The cph-submit extension polls us, and presses Submit itself |
//! | [`offer`] | Our userscript or bookmarklet fetches the solution on the submit page, and the user presses Submit |

pub mod cph;
pub mod offer;
mod snapshot;

pub use snapshot::Snapshot;

use crate::naming;
use crate::site::Site;
use contest_workspace::Url;

/// How a problem's solution gets into its judge's form.
#[derive(Debug, PartialEq)]
pub enum Route {
    /// `url` is the problem's in the form that the extension knows.
    Cph {
        url: Url,
    },
    /// `task` is how the submit page will name the problem.
    Userscript {
        task: String,
    },
    Paste,
}

impl Route {
    pub fn of(problem: &Url) -> Self {
        let Ok((url, _)) = naming::identify(problem) else { return Self::Paste };
        match Site::of(&url) {
            Some(site) => (site.route)(&url),
            None if url.is_on("cses.fi") && url.path().contains(&"task") => Self::Cph { url },
            None => Self::Paste,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_gets_only_addresses_that_it_knows() {
        let url = |address: &str| format!("https://{address}").parse::<Url>().unwrap();
        let cph = |address| Route::Cph { url: url(address) };
        let table = [
            (
                "codeforces.com/problemset/problem/118/a",
                cph("codeforces.com/contest/118/problem/A"),
            ),
            ("www.codeforces.com/gym/104114/problem/B", cph("codeforces.com/gym/104114/problem/B")),
            (
                "codeforces.net/group/Ab/contest/9/problem/C",
                cph("codeforces.com/group/Ab/contest/9/problem/C"),
            ),
            ("codeforces.com/problemsets/acmsguru/problem/99999/123", Route::Paste),
            ("cses.fi/problemset/task/1094", cph("cses.fi/problemset/task/1094")),
            (
                "atcoder.jp/contests/abc1/tasks/arc2_a",
                Route::Userscript { task: "abc1/arc2_a".into() },
            ),
            ("example.com/contest/118/problem/A", Route::Paste),
        ];
        for (address, route) in table {
            assert_eq!(Route::of(&url(address)), route, "{address}");
        }
    }
}
