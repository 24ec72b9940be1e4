//! The comment that credits an inlined crate.
//!
//! ```text
//! // kit 0.1.0, MIT, https://example.com/kit
//! // Copyright (c) 2020 The kit developers
//! // The licence's terms are as quoted above.
//! ```

use super::graph::Crate;
use super::origin::InlinedCrate;
use super::sources::Sources;
use contest_base::files;
use contest_base::package::Package;
use contest_base::units::Bytes;
use rustc_hash::FxHashSet;
use std::path::PathBuf;

/// Short licences such as MIT ask for their whole text to be passed on. Long ones are only named.
const QUOTED_LIMIT: Bytes = Bytes(2048);

/// `quoted` holds the paragraphs that the bundle has already, which are not repeated.
pub fn notice(krate: &Crate, sources: &Sources, quoted: &mut FxHashSet<String>) -> String {
    let package = krate.package;
    let title = title(package, &InlinedCrate::of(krate, sources));
    if krate.is_stand_in {
        return format!("\n// {title}");
    }
    let texts = legal_texts(krate, sources);
    let mut lines = vec![title];
    let names_holder = texts.iter().any(|text| text.contains("Copyright"));
    if package.source.is_some() && !package.authors.is_empty() && !names_holder {
        lines.push(format!("By {}", package.authors.join(", ")));
    }
    let mut repeats = false;
    for paragraph in texts.iter().flat_map(|text| text.split("\n\n")) {
        let words = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
        if words.contains("Copyright") || !quoted.contains(&words) {
            quoted.insert(words);
            lines.extend(paragraph.lines().map(|line| line.trim().to_owned()));
        } else {
            repeats = true;
        }
    }
    if repeats {
        lines.push("The licence's terms are as quoted above.".into());
    }
    let lines =
        lines.iter().flat_map(|line| line.split(['\n', '\r'])).filter(|line| !line.is_empty());
    lines.map(|line| format!("\n// {line}")).collect()
}

fn title(package: &Package, inlined: &InlinedCrate) -> String {
    let mut parts = Vec::new();
    if inlined.is_stand_in {
        parts.push(format!("In place of {}, from the standard library alone", package.name));
    } else {
        parts.push(format!("{} {}", package.name, package.version));
        parts.extend(package.license.clone());
    }
    if inlined.is_model_written {
        parts.push("model-written".into());
    }
    parts.extend(inlined.url.clone());
    parts.join(", ")
}

/// The crate's short licence files, after the copyright lines of its first comment. Without such
/// files, that whole comment, if it is about the licence.
fn legal_texts(krate: &Crate, sources: &Sources) -> Vec<String> {
    let root = krate.files.first().and_then(|&file| sources.get(file));
    let comment = first_comment(root.map_or("", |source| &source.text));
    let read =
        licence_files(krate.package, sources).into_iter().flat_map(|path| sources.read_raw(&path));
    let short = read.filter(|text| Bytes(text.len() as u64) <= QUOTED_LIMIT);
    let licences: Vec<_> = short.map(|text| files::clean(&text)).collect();
    if licences.is_empty() {
        let lowered = comment.to_lowercase();
        let is_legal =
            ["copyright", "license", "licence"].iter().any(|word| lowered.contains(word));
        return Vec::from_iter(is_legal.then_some(comment));
    }
    let holders = comment.lines().filter(|line| line.starts_with("Copyright"));
    holders.map(String::from).chain(licences).collect()
}

/// The `//` lines at the top of a file, without their marks.
fn first_comment(text: &str) -> String {
    let is_doc = |rest: &&str| rest.starts_with(['/', '!']);
    let lines = text.lines().map_while(|line| line.strip_prefix("//").filter(|rest| !is_doc(rest)));
    lines.map(str::trim).collect::<Vec<_>>().join("\n")
}

fn licence_files(package: &Package, sources: &Sources) -> Vec<PathBuf> {
    let mut paths = sources.disk().list(package.folder());
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
    });
    paths.extend(package.license_file.iter().map(|path| package.folder().join(path)));
    paths.sort();
    paths.dedup();
    paths
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    #[test]
    fn terms_are_quoted_once_and_every_holder_is_named() {
        let archive = "== main.rs\nfn main() { a::f(); b::f(); c::f(); }\n\
            == a/lib.rs\npub fn f() {}\n== a/LICENSE\nCopyright A\n\nDo as you like.\n\
            == b/lib.rs\npub fn f() {}\n== b/licence.txt\nCopyright B\r\n\r\nDo as\r\nyou like.\n\
            == c/lib.rs\n// Copyright C\n//! No notice.\npub fn f() {}";
        let bundle = Fixture::new(archive).pruned().0;
        let comments: Vec<_> = bundle.lines().filter_map(|line| line.strip_prefix("// ")).collect();
        let a = ["a 0.1.0", "Copyright A", "Do as you like."];
        let b = ["b 0.1.0", "Copyright B", "The licence's terms are as quoted above."];
        assert_eq!(comments, [&a[..], &b, &["c 0.1.0", "Copyright C"]].concat());
    }
}
