//! The limits and the named files at the top of a statement, in English or Russian.

use crate::Import;
use crate::import::time_limit;
use crate::page::html::{Element, collapsed};
use anyhow::Result;
use contest_base::units::Bytes;
use contest_statement::pattern;
use std::time::Duration;

pub fn read(statement: &Element, problem: &mut Import) -> Result<()> {
    problem.suite.time_limit = time(statement);
    problem.suite.memory_limit = memory(statement);
    let [input, output] = ["input-file", "output-file"].map(|class| file(statement, class));
    problem.name_files(input.as_deref(), output.as_deref())
}

pub fn is_russian(statement: &Element) -> bool {
    statement.find_class("property-title").is_some_and(|title| !title.text().is_ascii())
}

/// The value of a line of the header, without the title before it.
fn property(statement: &Element, class: &str) -> Option<String> {
    let line = statement.find_class(class)?;
    let title = line.find_class("property-title").map(Element::text).unwrap_or_default();
    Some(collapsed(&line.text().replacen(&title, "", 1)))
}

fn time(statement: &Element) -> Option<Duration> {
    let text = property(statement, "time-limit")?;
    let found = pattern!(r"(\d+(?:[.,]\d+)?) ?(?:(ms|milli|мс|милли)|s|с)").captures(&text)?;
    let number: f64 = found[1].replace(',', ".").parse().ok()?;
    time_limit(if found.get(2).is_some() { number } else { number * 1000.0 })
}

fn memory(statement: &Element) -> Option<Bytes> {
    let text = property(statement, "memory-limit")?.to_lowercase();
    let found = pattern!(r"(\d+) ?([kmgкмг])").captures(&text)?;
    let unit = match &found[2] {
        "k" | "к" => "KiB",
        "m" | "м" => "MiB",
        _ => "GiB",
    };
    format!("{} {unit}", &found[1]).parse().ok()
}

/// `None` if the standard stream is used, or may be.
fn file(statement: &Element, class: &str) -> Option<String> {
    let name = property(statement, class)?;
    let is_standard =
        pattern!(r"(?i)^$|^std(?:in|out)$|\bstandard(?: |$)|[Сс]тандарт").is_match(&name);
    if is_standard { None } else { Some(name) }
}
