//! LeetCode's addresses.

use crate::site::{Site, url_at};
use anyhow::{Result, bail};
use contest_workspace::Url;

pub const SITE: Site = Site {
    hosts: &["leetcode.com", "leetcode.cn", "leetcode-cn.com"],
    identify,
    submit_page: Url::clone,
    problem_in_list: None,
};

fn identify(url: &Url) -> Result<(Url, String)> {
    let Some(slug) = url.segments.iter().skip_while(|segment| *segment != "problems").nth(1) else {
        bail!("{url} is not a problem; those look like https://leetcode.com/problems/two-sum/");
    };
    Ok((url_at(&url.host, &format!("problems/{slug}"))?, slug.clone()))
}
