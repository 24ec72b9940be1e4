//! Reads Codeforces' problems from a page, as the server sends it or as MathJax has left it.
//!
//! A page has one problem or a whole round. A logged-in page holds the user's name and a token, so
//! nothing is taken from outside the statements but the URL.

mod header;
mod samples;
mod sections;
#[cfg(test)]
mod tests;
pub mod urls;

use crate::page::html::{Element, collapsed};
use crate::page::{CUT_OFF, own_url};
use crate::{Import, naming};
use anyhow::{Context, Result, bail, ensure};
use contest_statement::pattern;
use contest_workspace::Url;

pub fn has_pages(url: &Url) -> bool {
    url.is_on_any(urls::SITE.hosts)
}

/// A problem's statement, and its index in the round, such as `F1`.
struct Statement<'a> {
    index: String,
    element: &'a Element,
}

/// The problem at `url`, or all of them if that is a round's.
pub fn read(page: &Element, url: &Url) -> Result<Vec<Import>> {
    let statements = statements(page)?;
    let round = urls::round(url);
    if let Some(own) = own_url(page).filter(has_pages)
        && let (Some(own_number), Some(number)) =
            (urls::round_number(&own), urls::round_number(url))
    {
        ensure!(own_number == number, "this is the page of {own}, not of {url}");
    }
    if let Some(round) = round {
        ensure!(!page.is_unfinished(), CUT_OFF);
        let read = |it: &Statement| problem(it.element, urls::problem_in_list(&round, &it.index));
        return statements.iter().map(read).collect();
    }
    naming::identify(url)?;
    let wanted = url.segments.last().cloned().unwrap_or_default();
    let Some(statement) = statements.iter().find(|it| it.index.eq_ignore_ascii_case(&wanted))
    else {
        let indices: Vec<_> = statements.iter().map(|statement| &*statement.index).collect();
        bail!("this is the page of problem {}, not of {url}", indices.join(", "));
    };
    Ok(vec![problem(statement.element, url.clone())?])
}

fn statements(page: &Element) -> Result<Vec<Statement<'_>>> {
    let is_statement = |element: &Element| element.has_class("problem-statement");
    let mut found = Vec::new();
    for holder in page.find_all(&|it| it.has_class("problemindexholder") || is_statement(it)) {
        let Some(element) = holder.find(&is_statement) else { continue };
        ensure!(!element.is_cut_off, CUT_OFF);
        let title = title(element).unwrap_or_default();
        let index =
            holder.attribute("problemindex").or(title.split('.').next()).unwrap_or_default();
        ensure!(
            pattern!("^[A-Za-z0-9]{1,5}$").is_match(index),
            "a problem on the page has no letter"
        );
        found.push(Statement { index: index.into(), element });
    }
    ensure!(
        !found.is_empty() || !page.is_unfinished(),
        "this is not a Codeforces problem, or {CUT_OFF}"
    );
    ensure!(
        !found.is_empty(),
        "this is not the HTML of a Codeforces problem. The site shows it only to a browser, so save \
         it from there or use the bookmarklet of `contest listen`"
    );
    Ok(found)
}

fn title(statement: &Element) -> Option<String> {
    let title = statement.find_class("header")?.find_class("title")?;
    Some(collapsed(&title.text()))
}

fn problem(statement: &Element, url: Url) -> Result<Import> {
    let mut problem = Import { title: title(statement), ..Import::at(url) };
    header::read(statement, &mut problem).with_context(|| problem.url.to_string())?;
    let samples = samples::samples(statement);
    problem.read_statement(vec![sections::sections(statement)], &samples);
    if header::is_russian(statement)
        && !problem.suite.interactive
        && problem.derived.facts.is_none()
    {
        problem.derived.notes = vec![
            "the statement is in Russian, so the solution is the plain template; the English page \
             gives `input!` too"
                .into(),
        ];
    }
    Ok(problem)
}
