//! LeetCode's addresses.

use crate::site::{Site, url_at};
use crate::submit::Route;
use anyhow::{Result, bail};
use contest_base::Remark;
use contest_workspace::Url;

pub const SITE: Site = Site {
    hosts: &["leetcode.com", "leetcode.cn", "leetcode-cn.com"],
    identify,
    submit_page: Url::clone,
    route: |_| Route::Paste,
    problem_in_list: None,
};

fn identify(url: &Url) -> Result<(Url, String)> {
    let Some(slug) = url.segments.iter().skip_while(|segment| *segment != "problems").nth(1) else {
        bail!("{url} is not a problem; those look like https://leetcode.com/problems/two-sum/");
    };
    Ok((url_at(&url.host, &format!("problems/{slug}"))?, slug.clone()))
}

/// What to say of a problem that was reached through a contest. The stored URL no longer shows it.
pub fn contest_warning(url: &Url) -> Option<Remark> {
    if !url.is_on_any(SITE.hosts) || url.path().first() != Some(&"contest") {
        return None;
    }
    let rule = "LeetCode forbids any outside tool during a contest, so use this for practice only; see docs/rules.md";
    Some(Remark::Warning(rule.into()))
}
