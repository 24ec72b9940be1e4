//! Turns a command that the user wrote into arguments.

use std::path::Path;

/// Programs whose first argument is a script, without the version that may end their names.
const INTERPRETERS: [&str; 9] =
    ["python", "pypy", "py", "bash", "sh", "node", "ruby", "perl", "lua"];
const SCRIPT_EXTENSIONS: [&str; 11] =
    ["py", "sh", "js", "ts", "rb", "pl", "lua", "php", "awk", "jar", "java"];

/// The command with `arguments` after it. A command that uses the shell's syntax finds them as
/// `$1`, `$2`, ... instead, since there may be no right place to put them.
pub fn command_line(command: &str, arguments: &[&str]) -> Vec<String> {
    let command = command.trim();
    let is_plain = |c: char| c.is_alphanumeric() || " ./_-+,:".contains(c);
    let mut words = if command.chars().all(is_plain) {
        command.split_whitespace().map(String::from).collect()
    } else if command.contains(['$', ';', '|', '&', '<', '>', '#', '\n']) {
        bash(command)
    } else {
        bash(&format!("{command} \"$@\""))
    };
    words.extend(arguments.iter().map(|&argument| argument.into()));
    words
}

pub fn bash(script: &str) -> Vec<String> {
    ["bash", "-c", script, "bash"].map(String::from).into()
}

/// A script that the command names and that is not in `folder`.
///
/// Exit statuses cannot tell this: `python3 check.py` ends with 2 if there is no such file, as a
/// testlib checker does for a malformed answer.
pub fn missing_script(command: &str, folder: &Path) -> Option<String> {
    let mut folder = folder.to_owned();
    let mut program = String::new();
    for word in words(command) {
        if word.starts_with('-') {
            // After these comes code or a module's name.
            if ["-c", "-e", "-m"].contains(&&*word) {
                program.clear();
            }
            continue;
        }
        let name = program.rsplit('/').next().unwrap_or_default();
        let is_interpreted =
            INTERPRETERS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'));
        let has_extension = word.rsplit_once('.').is_some_and(|(_, extension)| {
            SCRIPT_EXTENSIONS.contains(&extension) && !word.contains(' ')
        });
        let is_literal = !word.contains(['$', '~', '*', '`', '<', '>', '=', '\n']);
        match &*program {
            "cd" if is_literal => folder.push(&word),
            "cd" => return None,
            _ if is_literal
                && (is_interpreted || has_extension)
                && !folder.join(&word).exists() =>
            {
                return Some(word);
            }
            _ => {}
        }
        program = word;
    }
    None
}

/// The command's words without their quotes and the shell's operators, up to any here-document.
pub fn words(command: &str) -> Vec<String> {
    let before_document = command.split("<<").next().unwrap_or_default();
    let mut words = Vec::new();
    for word in shlex::Shlex::new(before_document) {
        // A word with a space was in quotes, where operators are plain text.
        if word.contains(' ') {
            words.push(word);
        } else {
            words.extend(word.split([';', '|', '&', '(', ')']).map(String::from));
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// A word as the shell has to be given it.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_script_is_found_among_other_words() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("my tools")).unwrap();
        std::fs::write(folder.path().join("my tools/here.py"), "").unwrap();
        for (command, missing) in [
            ("python3 check.py", Some("check.py")),
            (r#"/usr/bin/python3.12 -u 'my check' "$INPUT""#, Some("my check")),
            (r#"awk -f check.awk "$1""#, Some("check.awk")),
            ("cd 'my tools' && python3 gone.py", Some("gone.py")),
            ("cd 'my tools' && python3 here.py", None),
            (r#"python3 "my tools/here.py" result.txt"#, None),
            (r#"python3 "$HOME/check.py""#, None),
            ("python3 -c 'import sys; sys.exit(1)'", None),
            ("python3 - <<END\nopen('a.py')\nEND", None),
            ("false # was: python3 old.py", None),
        ] {
            assert_eq!(missing_script(command, folder.path()).as_deref(), missing, "{command}");
        }
    }
}
