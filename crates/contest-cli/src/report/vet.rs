//! What `vet` found, and what it covered.

use super::case::{explained, line, milliseconds};
use super::text::{COLUMNS_SHOWN, clip, printable};
use super::{BAD, GOOD, LABEL};
use contest_base::files;
use contest_base::units::{Bytes, count};
use contest_engine::vet::{Family, Fault, Finding, Panic, Run, Vetted, WRAPS};
use contest_runner::{Excerpt, Outcome};

/// For `watch`: one quiet line, or the whole finding.
pub fn brief(name: &str, vetted: &Vetted) -> String {
    if let Some(finding) = &vetted.finding {
        return found(name, finding);
    }
    let mut text = format!("vetted {name}: nothing found in {}", coverage(vetted));
    let notes = vetted.suspicions.len() + vetted.gaps.len();
    if let Some(suspicion) = vetted.suspicions.first() {
        text += &format!("; {} on an input that may be invalid", suspicion.fault.headline());
    }
    if notes > 0 {
        text += &format!("; `contest vet {name}` has {}", count(notes, "note"));
    }
    text + "\n"
}

/// For `contest vet`.
pub fn whole(name: &str, vetted: &Vetted) -> String {
    let passed = vetted.runs.iter().filter(|run| !run.outcome.has_failed());
    let mut text: String =
        passed.filter(|run| run.family == Family::Largest).map(run_line).collect();
    text.extend(vetted.suspicions.iter().map(suspicion));
    text += &notes(vetted);
    match &vetted.finding {
        Some(finding) => text + &found(name, finding),
        None => format!("{text}{GOOD}OK{GOOD:#} {name}: nothing found in {}\n", coverage(vetted)),
    }
}

/// For `contest test --largest`, where even an input that may be invalid fails.
pub fn largest(name: &str, vetted: &Vetted) -> String {
    let mut text: String = vetted.runs.iter().map(run_line).collect();
    text += &notes(vetted);
    let ended_well = vetted.runs.iter().filter(|run| !run.outcome.has_failed()).count();
    let inputs = count(vetted.runs.len(), "case");
    let totals = format!("{ended_well}/{inputs} ran, {}", worst(vetted));
    let Some(finding) = vetted.finding.as_ref().or(vetted.suspicions.first()) else {
        return format!("{text}{GOOD}OK{GOOD:#} {name}: {totals}; no overflow under checks\n");
    };
    let mut outcome = finding.outcome.clone();
    let mut headline = finding.fault.headline();
    if matches!(&finding.fault, Fault::Panic(panic) if panic.is_overflow()) {
        outcome.name += ", under checks";
        headline = headline.replacen("overflow", "overflow under checks,", 1);
    }
    text += &described(finding, outcome);
    if let Some(file) = &finding.file {
        text += &format!("the first input that failed is in {}\n", files::shown(file));
    }
    if !finding.unmet.is_empty() {
        text += "that input may be invalid, since some constraints are unmet\n";
    }
    format!("{text}{BAD}FAILED{BAD:#} {name}: {totals}; {headline}\n")
}

fn found(name: &str, finding: &Finding) -> String {
    let mut text = described(finding, finding.outcome.clone());
    if let Some(file) = &finding.file {
        let [first, last] = [finding.first_length, finding.input.len()].map(|it| Bytes(it as u64));
        let shrunk =
            if last < first { format!(", shrunk from {first} to {last},") } else { String::new() };
        text += &format!("the input{shrunk} is in {}\n", files::shown(file));
    }
    format!("{text}{BAD}FOUND{BAD:#} {name}: {}\n", finding.fault.headline())
}

/// The run that failed, with its cause in place of the runner's own words.
fn described(finding: &Finding, mut outcome: Outcome) -> String {
    outcome.name = with_sizes(&outcome.name, &finding.sizes);
    outcome.details.input = Excerpt::of(&finding.input);
    match &finding.fault {
        Fault::Panic(panic) => {
            let input = std::mem::take(&mut outcome.details.input);
            let dialogue = std::mem::take(&mut outcome.details.dialogue);
            outcome.details = Default::default();
            (outcome.details.input, outcome.details.dialogue) = (input, dialogue);
            explained(&outcome, false) + &panic_lines(panic)
        }
        Fault::Output(reason) => {
            outcome.details.note = Some(reason.clone());
            explained(&outcome, false)
        }
        Fault::Verdict(_) => explained(&outcome, false),
    }
}

/// The message, the user's line, and for an overflow the way to silence it.
fn panic_lines(panic: &Panic) -> String {
    let shown = |text: &str| clip(&printable(text), 2 * COLUMNS_SHOWN);
    let place = panic.best_place();
    let mut text = format!("    {LABEL}{place}:{LABEL:#} {}\n", shown(&panic.message));
    if let Some(own) = &panic.own_line {
        text += &format!("      {}\n", shown(&own.code));
    }
    if let Some(library) = panic.library_place() {
        text += &format!("    inside {library}\n");
    }
    if panic.is_overflow() {
        text += &format!(
            "    the judge would wrap it silently; if that is meant, end the line with `// {WRAPS}`\n"
        );
    }
    text
}

fn suspicion(finding: &Finding) -> String {
    let mut cause = finding.fault.headline();
    if let Fault::Output(reason) = &finding.fault {
        cause = printable(reason);
    }
    let file = finding.file.as_deref().map(files::shown).unwrap_or_default();
    format!("note: {cause}, on an input that may be invalid: {file}\n")
}

fn notes(vetted: &Vetted) -> String {
    let unmet = vetted.unmet.iter().map(|quote| format!("unmet: {}\n", printable(quote)));
    let gaps = vetted.gaps.iter().map(|gap| format!("note: {}\n", printable(gap)));
    unmet.chain(gaps).collect()
}

fn run_line(run: &Run) -> String {
    line(&Outcome { name: with_sizes(&run.outcome.name, &run.sizes), ..run.outcome.clone() })
}

fn with_sizes(name: &str, sizes: &str) -> String {
    if sizes.is_empty() { name.into() } else { format!("{name} ({sizes})") }
}

/// Such as `3 stored, 120 small and 5 largest inputs, at most 40 ms and 9 MiB`.
fn coverage(vetted: &Vetted) -> String {
    let families =
        [(Family::Stored, "stored"), (Family::Small, "small"), (Family::Largest, "largest")];
    let mut parts = Vec::new();
    for (family, word) in families {
        let runs = vetted.runs.iter().filter(|run| run.family == family).count();
        if runs > 0 {
            parts.push(format!("{runs} {word}"));
        }
    }
    let last = parts.pop().unwrap_or_default();
    let mut text = if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) };
    text += if vetted.runs.len() == 1 { " input" } else { " inputs" };
    if let Some(tool) = vetted.tool {
        text += &format!(", with the {}", tool.key());
    }
    format!("{text}, {}", worst(vetted))
}

fn worst(vetted: &Vetted) -> String {
    let outcomes = || vetted.runs.iter().map(|run| &run.outcome);
    let time = outcomes().map(|outcome| outcome.time).max().unwrap_or_default();
    let memory = outcomes().map(|outcome| outcome.memory).max().unwrap_or(Bytes(0));
    format!("at most {} and {memory}", milliseconds(time))
}
