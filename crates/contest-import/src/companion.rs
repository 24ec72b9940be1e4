//! The messages of the Competitive Companion browser extension.

use super::import::{Import, time_limit};
use super::naming;
use anyhow::{Context, Result};
use contest_base::files;
use contest_base::units::Bytes;
use contest_workspace::suite::Draft;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    url: String,
    name: Option<String>,
    interactive: Option<bool>,
    /// In MiB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
}

/// The problems of one click, which each come in a message of their own.
#[derive(Deserialize)]
struct Batch {
    size: Option<usize>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

/// Reads one problem, or a list of them.
pub(super) fn read(body: &str) -> Result<Vec<Import>> {
    let messages = if body.trim_start().starts_with('[') {
        serde_json::from_str(body)
    } else {
        serde_json::from_str(body).map(|one| vec![one])
    };
    let messages: Vec<Message> = messages.context("the message is not a problem")?;
    let count = messages.len();
    messages.into_iter().map(|message| problem(message, count)).collect()
}

/// `count` is how many came in the same list.
fn problem(message: Message, count: usize) -> Result<Import> {
    // Hacker Cup gives a pattern for the input's name, since contestants download it and run the
    // solution themselves. The output's name is then only a suggestion.
    let is_run_at_home = message.input.as_ref().is_some_and(|input| input.pattern.is_some());
    let mut streams = [message.input, message.output];
    if is_run_at_home {
        streams = [None, None];
    }
    let [input, output] = streams.map(|stream| stream?.file_name);
    let text = |text: &str| files::with_last_newline(files::clean(text));
    let interactive = message.interactive == Some(true);
    // An interactive task's samples are dialogues, which no interactor could use.
    let tests = if interactive { &[] } else { &message.tests[..] };
    let samples = tests.iter().map(|sample| (text(&sample.input), text(&sample.output)));
    let suite = Draft {
        interactive,
        time_limit: message.time_limit.and_then(time_limit),
        memory_limit: message
            .memory_limit
            .filter(|limit| (1.0..1e6).contains(limit))
            .map(|limit| Bytes::mebi(limit as u64)),
        samples: samples.collect(),
        ..Draft::default()
    };
    let count = message.batch.and_then(|batch| batch.size).unwrap_or(count);
    let title = message.name.as_deref().unwrap_or_default();
    let url = naming::single_out(&message.url.parse()?, title, count > 1);
    let mut problem = Import { title: message.name, suite, ..Import::at(url) };
    problem
        .name_files(input.as_deref(), output.as_deref())
        .with_context(|| format!("the message about {:?}", message.url))?;
    if is_run_at_home {
        let remark = "Run it on the downloaded input with `contest run NAME < INPUT > OUTPUT`.";
        problem.remarks.push(remark.into());
    }
    Ok(problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_downloaded_input_means_the_standard_streams() {
        let files = |input: &str| {
            let output = r#"{"type": "file", "fileName": "sums_output.txt"}"#;
            let message = format!(
                r#"{{"url": "https://example.com/a", "tests": [], "input": {input}, "output": {output}}}"#
            );
            read(&message).unwrap().remove(0).suite.files
        };
        assert!(files(r#"{"type": "regex", "pattern": "sums_.*input[.]txt"}"#).is_empty());
        assert_eq!(files(r#"{"type": "stdin"}"#).output(), Some("sums_output.txt"));
    }
}
