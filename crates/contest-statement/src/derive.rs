//! From a statement to its facts. The samples settle every doubt on the way.

use super::facts::{Facts, Kind};
use super::format::{self, Candidate};
use super::generator::{GenerationPlan, Interval};
use super::model::{Layout, Table, VariableId};
use super::notation::{Expr, Op};
use super::output::OutputRules;
use super::prose;
use super::task::{Part, Task, Version};
use super::wording::{self, RuleFinder};

/// A longer statement is refused, so that no page makes an import slow.
const MOST_STATEMENT_BYTES: usize = 64 << 10;

/// Why a task has no facts.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Refusal {
    UnknownFormat,
    TooLong,
    NoSamples,
    /// The number of the first sample that the likeliest format does not fit.
    Misfit(usize),
}

/// The facts from the language in which most is understood.
pub(super) fn facts(task: &Task) -> Result<Facts, Refusal> {
    let mut refusal = Refusal::UnknownFormat;
    let mut found = Vec::new();
    // English comes last on a page, and is preferred for quotes.
    for version in task.versions.iter().rev() {
        match facts_in(Version(version), &task.sample_inputs) {
            Ok(facts) => found.push(facts),
            Err(reason) if reason > refusal => refusal = reason,
            Err(_) => {}
        }
    }
    // A promise that either story makes counts, even if the other's words hide it.
    let promises = found.iter().map(|it| it.broken_promises.clone()).find(|it| !it.is_empty());
    let best = found.into_iter().min_by_key(|it| it.facts.unmet.len() - it.broken_promises.len());
    let Found { mut facts, broken_promises } = best.ok_or(refusal)?;
    if broken_promises.is_empty() {
        facts.unmet.extend(promises.unwrap_or_default());
    }
    let readable = task.versions.iter().filter(|it| Version(it).bytes() <= MOST_STATEMENT_BYTES);
    let mut output_rules = readable.map(|it| OutputRules::of(Version(it), &facts));
    facts.output = output_rules.find(|rules| !rules.is_empty()).unwrap_or_default();
    Ok(facts)
}

struct Found {
    facts: Facts,
    /// The part of `facts.unmet` that is not from the list of constraints.
    broken_promises: Vec<String>,
}

fn facts_in(version: Version, samples: &[String]) -> Result<Found, Refusal> {
    if version.bytes() > MOST_STATEMENT_BYTES {
        return Err(Refusal::TooLong);
    }
    let mut refusal = Refusal::UnknownFormat;
    let mut fitting = Vec::new();
    let mut candidates = format::candidates(version);
    if candidates.is_empty() {
        candidates = prose::candidates(version);
    }
    for candidate in candidates {
        let mut facts = Facts { format: candidate.nodes.clone(), ..Facts::default() };
        facts.kinds.extend(spelled_names(&candidate).map(|name| (name.into(), Kind::Text)));
        let Ok(layout) = Layout::new(&facts) else { continue };
        match read_all(&layout, samples) {
            Ok(tables) => {
                let has_same_lines =
                    tables.iter().zip(samples).all(|(it, text)| lines(&it.render()) == lines(text));
                facts.kinds = kinds(version, &candidate, &facts, &tables);
                fitting.push((has_same_lines, candidate, facts));
            }
            Err(reason) if refusal == Refusal::UnknownFormat => refusal = reason,
            Err(_) => {}
        }
    }
    fitting.sort_by_key(|(has_same_lines, ..)| !has_same_lines);
    for (has_same_lines, candidate, facts) in fitting {
        if let Some(found) = find_rules(version, samples, &candidate, facts, has_same_lines) {
            return Ok(found);
        }
    }
    Err(refusal)
}

fn spelled_names(candidate: &Candidate) -> impl Iterator<Item = &str> {
    candidate.words.iter().filter_map(|word| word.value.as_name())
}

fn read_all<'a>(layout: &'a Layout, samples: &[String]) -> Result<Vec<Table<'a>>, Refusal> {
    if samples.is_empty() {
        return Err(Refusal::NoSamples);
    }
    let read =
        |(number, text): (_, &String)| Table::read(layout, text).ok_or(Refusal::Misfit(number));
    (1..).zip(samples).map(read).collect()
}

/// The words of each line that has any.
fn lines(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    lines.filter(|words| !words.is_empty()).collect()
}

fn words<'a>(samples: &'a [Table], id: VariableId) -> impl Iterator<Item = &'a str> {
    samples.iter().flat_map(move |sample| &sample.texts[id]).map(String::as_str)
}

/// A variable is an integer unless the format, the constraints or a sample shows otherwise.
fn kinds(
    version: Version,
    candidate: &Candidate,
    facts: &Facts,
    samples: &[Table],
) -> Vec<(String, Kind)> {
    let layout = samples[0].layout;
    let declared =
        [facts.kinds.clone(), wording::declared_kinds(version, &candidate.claims, &facts.names())]
            .concat();
    let mut kinds = Vec::new();
    for variable in &layout.variables {
        let name = &variable.name;
        let all =
            |test: fn(&str) -> bool| layout.named(name).flat_map(|id| words(samples, id)).all(test);
        let is_declared = |kind| declared.contains(&(name.clone(), kind));
        let is_integer = all(|word| word.parse::<i128>().is_ok_and(|it| it.to_string() == word));
        let is_decimal =
            all(|word| crate::pattern!(r"^-?(?:0|[1-9]\d{0,17})(?:\.\d+)?$").is_match(word));
        let kind = if is_declared(Kind::Text) || !is_integer && !is_decimal {
            Kind::Text
        } else if is_declared(Kind::Decimal) || !is_integer {
            Kind::Decimal
        } else {
            continue;
        };
        if !kinds.contains(&(name.clone(), kind)) {
            kinds.push((name.clone(), kind));
        }
    }
    kinds.sort_by_key(|(_, kind)| *kind == Kind::Decimal);
    kinds
}

/// `None` if the samples do not fit after all, now that it is known what their words are.
fn find_rules(
    version: Version,
    samples: &[String],
    candidate: &Candidate,
    facts: Facts,
    has_same_lines: bool,
) -> Option<Found> {
    let layout = Layout::new(&facts).ok()?;
    let samples = read_all(&layout, samples).ok()?;
    let mut finder = RuleFinder::new(facts, &layout, &samples, &candidate.words);
    for word in &candidate.words {
        let length = Op::Equal.of([Op::Size.of([word.value.clone()]), word.letters.length()]);
        let has_that_length = finder.accept(&[length], &None);
        if !has_that_length {
            return None;
        }
    }
    finder.read_claims(&candidate.claims, version);
    finder.read_constraints(version);
    if candidate.claims.is_empty() && version.blocks(Part::Constraints).next().is_none() {
        finder.mark_unmet("the statement has no list of constraints");
    }
    let from_constraints = finder.facts.unmet.len();
    // Claims cover all that the section on input says.
    let is_described = !candidate.claims.is_empty();
    let story: &[Part] = if is_described {
        &[Part::Story, Part::Output]
    } else {
        &[Part::Story, Part::Input, Part::Output]
    };
    finder.read_story(version, story);
    let broken_promises = finder.facts.unmet[from_constraints..].to_vec();
    if candidate.counts_down {
        finder.mark_unmet(
            "an array counts down, so rules about its positions apply from the wrong end",
        );
    }
    if !has_same_lines {
        finder.mark_unmet("the samples break their lines otherwise than the format does");
    }
    for id in 0..layout.variables.len() {
        fill_gaps(&mut finder, &samples, id)?;
    }
    Some(Found { facts: finder.facts, broken_promises })
}

/// What the rules leave open about a variable is taken from the samples, and is unmet.
pub(super) fn fill_gaps(finder: &mut RuleFinder, samples: &[Table], id: VariableId) -> Option<()> {
    let plan = GenerationPlan::new(&finder.facts).ok()?;
    let variable = &plan.layout.variables[id];
    let (name, range) = (&variable.name, plan.ranges[id]);
    let case = plan.layout.tag(variable.scope).map(String::from);
    let mut value = Expr::name(name);
    if variable.kind == Kind::Decimal && !plan.has_places(id) {
        finder.mark_unmet(&format!("{name} may have decimal places, and gets none"));
    } else if variable.kind == Kind::Text {
        if !plan.has_alphabet(id) {
            let mut letters: Vec<_> = words(samples, id).flat_map(str::chars).collect();
            letters.sort_unstable();
            letters.dedup();
            let letters =
                if letters.is_empty() { "a".into() } else { letters.into_iter().collect() };
            finder.accept(&[Op::Letters.of([value.clone(), Expr::Text(letters)])], &case);
            finder.mark_unmet(&format!(
                "the letters of {name} are not known, so they are the samples'"
            ));
        }
        value = Op::Size.of([value]);
    }
    let seen =
        Interval::around(samples.iter().flat_map(|sample| sample.numbers[id].iter().copied()));
    let seen = seen.unwrap_or(Interval::only(1.clamp(range.low, range.high)));
    let limits = [
        (range.has_low_end(), "lower", [Expr::Number(seen.low), value.clone()]),
        (range.has_high_end(), "upper", [value.clone(), Expr::Number(seen.high)]),
    ];
    for (_, end, sides) in limits.into_iter().filter(|(is_known, ..)| !is_known) {
        finder.accept(&[Op::AtMost.of(sides)], &case);
        finder.mark_unmet(&format!("no {end} limit is known for {value}, so it is the samples'"));
    }
    Some(())
}
