//! Tells a checker or an interactor that crashed from one that rejected the output.
//!
//! Both end with a status other than 0, so the message has to show which it was. A failed assertion,
//! and a panic with words of its own, are ways to reject.

/// How a tool crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// Its code is wrong, whatever it was given.
    Broken,
    /// It met a word that it could not read, or the end, as a malformed output would make it.
    Reading,
    /// In any other way, such as on an index.
    Other,
}

const BROKEN_PYTHON: [&str; 10] = [
    "SyntaxError",
    "IndentationError",
    "TabError",
    "NameError",
    "UnboundLocalError",
    "ImportError",
    "ModuleNotFoundError",
    "AttributeError",
    "FileNotFoundError",
    "TypeError",
];
const READING_PYTHON: [&str; 5] =
    ["ValueError", "EOFError", "StopIteration", "BrokenPipeError", "UnicodeDecodeError"];

const BROKEN_SHELL: [&str; 3] =
    [": syntax error near", ": syntax error: unexpected end of file", ": Syntax error: "];

const READING_RUST: [&str; 3] = ["ParseIntError", "ParseFloatError", "called `Option::unwrap()`"];
const OTHER_RUST: [&str; 6] = [
    "index out of bounds",
    "out of range for slice",
    " with overflow",
    "attempt to divide by zero",
    "with a divisor of zero",
    "called `Result::unwrap()`",
];

/// The statuses with which a shell reports that its command died of SIGILL, SIGABRT, SIGBUS, SIGFPE,
/// SIGKILL or SIGSEGV.
const KILLED: [i32; 6] = [132, 134, 135, 136, 137, 139];

/// `None` if nothing shows that the tool, which ended with this `status`, did not mean to.
pub fn of(status: i32, stderr: &str) -> Option<Crash> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| stderr.contains(phrase));
    if KILLED.contains(&status) || says(&BROKEN_SHELL) {
        return Some(Crash::Broken);
    }
    if let Some(exception) = python_exception(stderr) {
        return match exception {
            "AssertionError" => None,
            _ if BROKEN_PYTHON.contains(&exception) => Some(Crash::Broken),
            _ if READING_PYTHON.contains(&exception) => Some(Crash::Reading),
            _ => Some(Crash::Other),
        };
    }
    if !stderr.contains(crate::PANIC) {
        None
    } else if says(&READING_RUST) {
        Some(Crash::Reading)
    } else if says(&OTHER_RUST) {
        Some(Crash::Other)
    } else {
        None
    }
}

/// The name of the uncaught exception: the first unindented word after the last `  File "..."`.
fn python_exception(stderr: &str) -> Option<&str> {
    let (_, last_frame) = stderr.rsplit_once("  File \"")?;
    let line = last_frame.lines().skip(1).find(|line| !line.starts_with(' '))?;
    line.split(':').next().map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_known_by_its_message() {
        let python = |last| format!("Traceback:\n  File \"c.py\", line 1\n    code\n{last}\n");
        let rust = |last| format!("thread 'main' panicked at c.rs:1:1:\n{last}\n");
        for (status, stderr, crash) in [
            (1, python("NameError: name 'x' is not defined"), Some(Crash::Broken)),
            (1, python("ValueError: invalid literal"), Some(Crash::Reading)),
            (1, python("ZeroDivisionError: division by zero"), Some(Crash::Other)),
            (1, python("AssertionError"), None),
            (101, rust("index out of bounds: the len is 0"), Some(Crash::Other)),
            (101, rust("called `Result::unwrap()`: ParseIntError"), Some(Crash::Reading)),
            (101, rust("1 + 2 is not 4"), None),
            (139, String::new(), Some(Crash::Broken)),
            (1, "wrong answer index out of bounds".into(), None),
        ] {
            assert_eq!(of(status, &stderr), crash, "{stderr}");
        }
    }
}
