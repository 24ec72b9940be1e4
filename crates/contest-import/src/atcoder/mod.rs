//! Reads an AtCoder task from its page, as the server sends it or as a browser has rendered it.
//!
//! A logged-in page holds the user's name and a token, so nothing is taken from outside the
//! statement but the URL, the title and the limits.

mod sections;
#[cfg(test)]
mod tests;
pub(crate) mod urls;

use crate::import::{Import, time_limit};
use crate::naming;
use crate::page::html::{Element, collapsed};
use crate::page::{CUT_OFF, own_url};
use anyhow::{Context, Result, bail, ensure};
use contest_statement::pattern;
use contest_workspace::Url;
use contest_workspace::suite::Draft;

pub fn has_pages(url: &Url) -> bool {
    url.is_on("atcoder.jp")
}

pub fn read(page: &Element, url: &Url) -> Result<Import> {
    let statement = statement_in(page)?;
    check_address(page, url)?;
    let mut versions = sections::versions(statement);
    // The version with the most samples; of equals the first, which is the Japanese original.
    let fullest = versions.iter_mut().rev().max_by_key(|version| version.samples.len());
    let samples = std::mem::take(&mut fullest.context("the task's statement is empty")?.samples);

    let mut problem = Import { title: title(page), suite: limits(page), ..Import::at(url.clone()) };
    problem
        .read_statement(versions.into_iter().map(|version| version.sections).collect(), &samples);
    Ok(problem)
}

fn statement_in(page: &Element) -> Result<&Element> {
    match page.find(&|element| element.attribute("id") == Some("task-statement")) {
        Some(statement) if !statement.is_cut_off => Ok(statement),
        None if !page.is_unfinished() => {
            bail!(
                "this is not the HTML of an AtCoder task. During a contest a page needs your log-in, \
             so save it from the browser or use the bookmarklet of `contest listen`"
            )
        }
        None => bail!("this is not an AtCoder task, or {CUT_OFF}"),
        Some(_) => bail!(CUT_OFF),
    }
}

/// The page of another task is refused, though one task may be in several contests.
fn check_address(page: &Element, given: &Url) -> Result<()> {
    let (_, wanted) = naming::identify(given)?;
    if let Some(own) = own_url(page) {
        let is_same = naming::identify(&own).is_ok_and(|(_, task)| task == wanted);
        ensure!(is_same, "this is the page of {own}, not of {given}");
    }
    Ok(())
}

fn title(page: &Element) -> Option<String> {
    let heading = page.find(&|element| element.name == "span" && element.has_class("h2"));
    let element = heading.or_else(|| page.find(&|element| element.name == "title"))?;
    Some(collapsed(&element.text())).filter(|title| !title.is_empty())
}

/// A suite with the limits of the line `Time Limit: 2 sec / Memory Limit: 1024 MiB`.
fn limits(page: &Element) -> Draft {
    let time = pattern!(r"(?i)(?:time limit|時間制限) ?[:：] ?([\d.]+) ?(m?)s");
    let memory = pattern!(r"(?i)(?:memory limit|メモリ制限) ?[:：] ?([\d.]+ ?[kmg]i?b)");
    let paragraph = page.find(&|it| it.name == "p" && time.is_match(&collapsed(&it.text())));
    let line = collapsed(&paragraph.map(Element::text).unwrap_or_default());
    let milliseconds = time.captures(&line).and_then(|found| {
        Some(found[1].parse::<f64>().ok()? * if found[2].is_empty() { 1000.0 } else { 1.0 })
    });
    Draft {
        time_limit: milliseconds.and_then(time_limit),
        memory_limit: memory.captures(&line).and_then(|found| found[1].parse().ok()),
        ..Draft::default()
    }
}
