//! The command line for `--under`.

use contest_runner::{command_line, quoted};
use std::path::Path;

#[derive(Debug, PartialEq, Eq)]
pub struct Launch<'a> {
    pub words: Vec<String>,
    /// `None` is ours.
    pub stdin: Option<&'a Path>,
}

/// The program's path goes after the wrapper's words. Two tools need more than that.
pub fn launch<'a>(wrapper: Option<&str>, program: &Path, input: Option<&'a Path>) -> Launch<'a> {
    let program = &*program.to_string_lossy();
    let wrapper = wrapper.map_or("", str::trim);
    let tool = wrapper.split(' ').next().unwrap_or_default();
    match input {
        _ if wrapper == "perf" => {
            Launch { words: command_line("perf stat", &[program]), stdin: input }
        }
        // gdb reads its own commands from standard input, and redirects the program's through a shell.
        Some(input) if tool.ends_with("gdb") => {
            let redirect = format!("set args < {}", quoted(&input.to_string_lossy()));
            let wrapper = wrapper.trim_end_matches("--args");
            Launch { words: command_line(wrapper, &["-iex", &redirect, program]), stdin: None }
        }
        _ => Launch { words: command_line(wrapper, &[program]), stdin: input },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_reaches_the_program_under_each_wrapper() {
        let case = Some(Path::new("/a b/it's"));
        for (wrapper, words, stdin) in [
            (None, &["./p q"][..], case),
            (Some("perf"), &["perf", "stat", "./p q"], case),
            (Some("perf record -g"), &["perf", "record", "-g", "./p q"], case),
            (Some("gdb -q"), &["gdb", "-q", "-iex", r#"set args < "/a b/it's""#, "./p q"], None),
        ] {
            let words = words.iter().map(|&word| word.into()).collect();
            assert_eq!(launch(wrapper, Path::new("./p q"), case), Launch { words, stdin });
        }
    }
}
