//! All the statements here are made up.

mod exploring;
mod formats;
mod generating;
mod inspecting;
mod prose;
mod reading;
mod stored;
mod wordings;

use super::*;

/// A statement in one language. `# Heading` starts a section, `- ` an item and `  - ` one inside
/// it. A line that starts with `> ` is a preformatted block, with ` / ` for its line breaks.
fn sections(text: &str) -> Vec<Section> {
    let mut sections = vec![Section::default()];
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let block = match line.split_once(' ') {
            Some(("#", heading)) => {
                sections.push(Section { heading: heading.into(), blocks: Vec::new() });
                continue;
            }
            Some((">", lines)) => Block::Pre(lines.replace(" / ", "\n")),
            Some(("-", text)) => Block::Item { depth: 0, text: text.into() },
            Some(("", text)) => Block::Item { depth: 1, text: text[3..].into() },
            _ => Block::Text(line.into()),
        };
        sections.last_mut().unwrap().blocks.push(block);
    }
    sections
}

/// Samples are written with ` / ` for their line breaks too.
fn task(statement: &str, samples: &[&str]) -> Task {
    let sample_inputs = samples.iter().map(|it| it.replace(" / ", "\n") + "\n").collect();
    Task { versions: vec![sections(statement)], sample_inputs }
}

/// One section of a stored file, with `; ` between its lines.
fn section(stored: &str, heading: &str) -> String {
    let lines = stored.lines().skip_while(|line| *line != heading).skip(1);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("; ")
}

/// Fails once, with every row of a table whose result is not the expected one.
#[track_caller]
fn assert_rows<'a>(rows: impl IntoIterator<Item = (&'a str, String, &'a str)>) {
    let wrong = rows.into_iter().filter(|(_, actual, expected)| actual != expected);
    let lines: String = wrong
        .map(|(given, actual, expected)| format!("\n{given}\n   got {actual}\nwanted {expected}\n"))
        .collect();
    assert!(lines.is_empty(), "{lines}");
}
