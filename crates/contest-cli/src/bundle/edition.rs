//! Crates whose edition is not the judge's.
//!
//! Whether an edition changes what code means depends on types, so the compiler's own migration
//! lints decide. An older crate gets the fixes that `cargo fix --edition` would make, in memory.
//! Where there is no fix, and for a newer crate, the bundle is refused if it uses that code.

use super::load::{self, Crate, Extern, Graph};
use super::sources::{FILE_LIMIT, Sources};
use super::syntax::{Token, find};
use crate::files;
use crate::workspace::Problem;
use crate::workspace::cargo::Diagnostic;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

/// Lints for code that compiles on both sides of an edition and behaves differently, with advice.
const BEHAVIOUR: &[(u16, &str, &str)] = &[
    (2021, "array_into_iter", "write `.iter()`, or `IntoIterator::into_iter(array)`"),
    (
        2021,
        "rust_2021_incompatible_closure_captures",
        "bind the fields that the closure uses with `let` first",
    ),
    (2024, "boxed_slice_into_iter", "write `.iter()`, or `.into_vec().into_iter()`"),
    (2024, "if_let_rescope", "write `match`, or bind the value with `let` first"),
    (2024, "tail_expr_drop_order", "bind the block's last expression with `let` first"),
];

/// Lints for code that the edition would refuse or resolve differently.
const SYNTAX: &[(u16, &[&str])] = &[
    (2018, &["anonymous_parameters", "keyword_idents_2018"]),
    (
        2021,
        &[
            "bare_trait_objects",
            "ellipsis_inclusive_range_patterns",
            "non_fmt_panics",
            "rust_2021_incompatible_or_patterns",
        ],
    ),
    (2021, &["rust_2021_prefixes_incompatible_syntax", "rust_2021_prelude_collisions"]),
    (
        2024,
        &[
            "dependency_on_unit_never_type_fallback",
            "deprecated_safe_2024",
            "impl_trait_overcaptures",
            "keyword_idents_2024",
        ],
    ),
    (
        2024,
        &[
            "missing_unsafe_on_extern",
            "rust_2024_guarded_string_incompatible_syntax",
            "rust_2024_incompatible_pat",
        ],
    ),
    (2024, &["rust_2024_prelude_collisions", "unsafe_attr_outside_unsafe"]),
];

/// The lints that tell where code of edition `own` would behave differently in the older `judge`.
pub fn downgrade_lints(own: u16, judge: u16) -> impl Iterator<Item = &'static str> {
    BEHAVIOUR
        .iter()
        .filter(move |(year, ..)| judge < *year && *year <= own)
        .map(|&(_, lint, _)| lint)
}

/// Whether a lint about drop order found nothing that could tell the difference, unless a type
/// parameter has a destructor.
pub fn is_speculative(diagnostic: &Diagnostic) -> bool {
    let destructors = diagnostic
        .children
        .iter()
        .filter(|note| note.message.contains("invokes this custom destructor"));
    let mut files = destructors
        .flat_map(|note| &note.spans)
        .map(|span| span.file_name.to_string_lossy().replace('\\', "/"));
    match diagnostic.code() {
        "if_let_rescope" => files.next().is_none(),
        // Only other destructors run in between, and the standard ones do not observe each other.
        "tail_expr_drop_order" => files.all(|file| {
            ["core", "alloc", "std"]
                .iter()
                .any(|name| file.contains(&format!("library/{name}/src/")))
        }),
        _ => false,
    }
}

/// Whether the user's own code among `tokens` has a destructor, which could make a speculative finding real.
pub fn has_observable_drops(graph: &Graph, tokens: &[Token]) -> bool {
    let own = graph.crates.iter().filter(|krate| !krate.package.is_from_registry());
    let files: BTreeSet<_> = own.flat_map(|krate| &krate.files).collect();
    find(tokens, |list, at| list[at].is("Drop") && files.contains(&list[at].place.file)).is_some()
}

/// Why a bundle is refused, given the lint that fired and what it said.
pub fn refusal(lint: &str, message: &str, own: u16, judge: u16) -> String {
    let advice =
        BEHAVIOUR.iter().find(|(_, known, _)| *known == lint).map_or("", |(.., advice)| advice);
    format!(
        "this code is edition {own}, and may behave differently in the judge's edition {judge}: {message}\nTo mean the same in both, {advice}."
    )
}

/// One firing of a lint. Ranges count bytes of the file as it is on disk.
#[derive(PartialEq, Deserialize, Serialize)]
struct Finding {
    lint: String,
    message: String,
    file: PathBuf,
    range: Range<usize>,
    edits: Vec<(Range<usize>, String)>,
    is_speculative: bool,
}

/// Code that has no fix, as a range of one of the [`Sources`].
pub struct Hazard {
    pub file: u32,
    pub range: Range<usize>,
    pub cause: String,
}

#[derive(Default)]
pub struct Migration {
    pub edited: BTreeMap<PathBuf, String>,
    pub hazards: Vec<Hazard>,
}

/// Asks the compiler about each `used` crate that is older than the judge, unless it has answered before.
pub fn migrate(
    problem: &Problem,
    graph: &Graph,
    used: &BTreeSet<usize>,
    sources: &Sources,
    edition: u16,
    has_drops: bool,
) -> Result<Migration> {
    let mut migration = Migration::default();
    for (number, krate) in graph.crates.iter().enumerate() {
        let own = krate.target.edition();
        if own >= edition || !used.contains(&number) || krate.target.is("proc-macro") {
            continue;
        }
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for finding in findings(problem, graph, number, sources, edition)?
            .into_iter()
            .filter(|finding| has_drops || !finding.is_speculative)
        {
            by_file.entry(finding.file.clone()).or_default().push(finding);
        }
        for (path, findings) in by_file {
            let Some(file) = sources.number(&path).filter(|file| krate.files.contains(file)) else {
                continue;
            };
            let mut text = files::read_raw(&path, FILE_LIMIT)?;
            let mut accepted: Vec<&(Range<usize>, String)> = Vec::new();
            for finding in &findings {
                let collides = |(new, _): &(Range<usize>, String)| {
                    accepted.iter().any(|(old, _)| new.start < old.end && old.start < new.end)
                };
                if !finding.edits.is_empty() && !finding.edits.iter().any(collides) {
                    accepted.extend(&finding.edits);
                } else if BEHAVIOUR.iter().any(|(_, lint, _)| *lint == finding.lint) {
                    let [start, end] = [finding.range.start, finding.range.end]
                        .map(|at| files::clean(text.get(..at).unwrap_or_default()).len());
                    migration.hazards.push(Hazard {
                        file,
                        range: start..end,
                        cause: refusal(&finding.lint, &finding.message, own, edition),
                    });
                }
            }
            accepted.sort_by_key(|(range, _)| (range.start, range.end));
            for (range, replacement) in accepted.iter().rev() {
                anyhow::ensure!(
                    text.get(range.clone()).is_some(),
                    "{} changed while it was being bundled",
                    files::shown(&path)
                );
                text.replace_range(range.clone(), replacement);
            }
            if !accepted.is_empty() {
                migration.edited.insert(path, text);
            }
        }
    }
    Ok(migration)
}

fn findings(
    problem: &Problem,
    graph: &Graph,
    number: usize,
    sources: &Sources,
    edition: u16,
) -> Result<Vec<Finding>> {
    let krate = &graph.crates[number];
    let between = |year: u16| krate.target.edition() < year && year <= edition;
    let behaviour = BEHAVIOUR.iter().filter(|(year, ..)| between(*year)).map(|(_, lint, _)| lint);
    let lints: Vec<_> = behaviour
        .chain(SYNTAX.iter().filter(|(year, _)| between(*year)).flat_map(|(_, lints)| *lints))
        .collect();

    let entry = problem.workspace.scratch().join("cache").join(format!(
        "edition-{}.json",
        files::digest((&krate.package.id, &krate.target.name, &lints))
    ));
    let key = fingerprint(graph, number, sources);
    if let Some((_, known)) =
        files::recall::<(String, _)>(&entry).filter(|(stored, _)| *stored == key)
    {
        return Ok(known);
    }
    let flags: Vec<_> = lints.iter().map(|lint| format!("--force-warn={lint}")).collect();
    let build = load::check(problem, krate.package, krate.target, &krate.features, &flags)?;
    let mut found = Vec::new();
    for (_, diagnostic) in build.diagnostics.iter().filter(|(target, found)| {
        target.src_path == krate.target.src_path && lints.contains(&&found.code())
    }) {
        // Each expansion of a macro repeats what is found in its rules.
        found.extend(finding(problem, diagnostic).filter(|new| !found.contains(new)));
    }
    files::remember(&entry, &(key, &found));
    Ok(found)
}

fn finding(problem: &Problem, diagnostic: &Diagnostic) -> Option<Finding> {
    let primary = diagnostic.primary()?;
    let is_safe = |help: &&Diagnostic| {
        help.spans
            .iter()
            .any(|span| span.suggestion_applicability.as_deref() == Some("MachineApplicable"))
    };
    let spans = diagnostic.children.iter().find(is_safe).map_or(&[][..], |help| &help.spans);
    let edits = spans.iter().map(|span| {
        Some((
            span.byte_start..span.byte_end,
            span.suggested_replacement.clone().filter(|_| span.file_name == primary.file_name)?,
        ))
    });
    Some(Finding {
        lint: diagnostic.code().into(),
        message: diagnostic.message.clone(),
        file: dunce::canonicalize(problem.root().join(&primary.file_name)).ok()?,
        range: primary.byte_start..primary.byte_end,
        edits: edits.collect::<Option<_>>().unwrap_or_default(),
        is_speculative: is_speculative(diagnostic),
    })
}

/// Changes with the text and the features of the crate and of every inlined crate that it uses.
fn fingerprint(graph: &Graph, number: usize, sources: &Sources) -> String {
    let mut reached = vec![number];
    let mut next = 0;
    while let Some(&user) = reached.get(next) {
        for meaning in graph.crates[user].externs.values() {
            if let Extern::Inlined(used) = meaning
                && !reached.contains(used)
            {
                reached.push(*used);
            }
        }
        next += 1;
    }
    // Line ends move the byte offsets, so the size on disk counts too.
    let file = |&file: &u32| {
        sources
            .get(file)
            .map(|source| (&source.text, source.path.metadata().map(|about| about.len()).ok()))
    };
    let describe = |krate: &Crate| {
        files::digest((&krate.features, krate.files.iter().map(file).collect::<Vec<_>>()))
    };
    files::digest(reached.iter().map(|&number| describe(&graph.crates[number])).collect::<Vec<_>>())
}
