//! Turns a command that the user wrote into arguments.

use super::system;
use std::io;
use std::path::Path;
use std::process::Command;

/// Programs whose first argument is a script, without the version that may end their names.
const INTERPRETERS: [&str; 9] =
    ["python", "pypy", "py", "bash", "sh", "node", "ruby", "perl", "lua"];
const SCRIPT_EXTENSIONS: [&str; 11] =
    ["py", "sh", "js", "ts", "rb", "pl", "lua", "php", "awk", "jar", "java"];

/// With one of these, a command is a script, in which there may be no right place for arguments.
const SCRIPT_SYNTAX: [char; 8] = ['$', ';', '|', '&', '<', '>', '#', '\n'];
/// Outside quotes, these make a shell expand or group words.
const EXPANDING_SYNTAX: [char; 9] = ['*', '?', '[', ']', '{', '}', '(', ')', '!'];

/// The command with `arguments` after it. A command that uses the shell's syntax finds them as
/// `$1`, `$2`, ... instead. Words and quotes alone need no shell, which Windows may not have.
pub fn command_line(command: &str, arguments: &[&str]) -> Vec<String> {
    let command = Scanned::of(command.trim());
    let mut words = if command.text.contains(SCRIPT_SYNTAX) {
        bash(&command.text)
    } else if let Some(words) = command.plain_words() {
        words
    } else {
        bash(&format!("{} \"$@\"", command.text))
    };
    words.extend(arguments.iter().map(|&argument| argument.into()));
    words
}

/// The words of a command such as `tools/tester "$INPUT" "$SOLUTION"`, with the values of those
/// variables. `None` unless it starts with a path, and needs a shell for nothing else.
pub fn with_variables(command: &str, variables: &[(String, String)]) -> Option<Vec<String>> {
    /// Stands before a variable's name while the words are split. No command can have it.
    const MARK: char = '\0';
    let mut marked = command.trim().to_owned();
    for (name, _) in variables {
        marked = marked.replace(&format!(" \"${name}\""), &format!(" {MARK}{name}"));
    }
    if marked.contains(SCRIPT_SYNTAX) {
        return None;
    }
    let mut words = Scanned::of(&marked).plain_words()?;
    // A bare name might be one of the shell's own, such as `exec`.
    if !words.first()?.contains('/') {
        return None;
    }
    for word in words.iter_mut().filter(|word| word.contains(MARK)) {
        let wanted = word.strip_prefix(MARK)?;
        let (_, value) = variables.iter().find(|(name, _)| name == wanted)?;
        word.clone_from(value);
    }
    Some(words)
}

/// A command whose quotes have been followed.
struct Scanned {
    /// With `/` in the paths that were written for Windows, which reads both.
    text: String,
    /// The characters of `text` that are neither in quotes nor escaped.
    bare: String,
}

impl Scanned {
    /// A backslash inside a word and before a name is a separator, as in `.\gen.exe`: a shell has no
    /// use for it there. Any other is the shell's escape, as in `my\ checker`.
    fn of(command: &str) -> Self {
        // A script is the shell's own text, and may hold a here-document in any language.
        let is_script = command.contains(SCRIPT_SYNTAX);
        let (mut text, mut bare) = (String::new(), String::new());
        let mut open_quote = None;
        let mut rest = command.chars().peekable();
        while let Some(c) = rest.next() {
            let is_in_word = text.ends_with(|last: char| !last.is_whitespace());
            let is_before_name =
                rest.peek().is_some_and(|&next| next.is_alphanumeric() || "._-".contains(next));
            let is_separator = is_in_word && is_before_name && !is_script;
            if c == '\\' && open_quote.is_none() && is_separator {
                text.push('/');
                continue;
            }
            text.push(c);
            match (c, open_quote) {
                ('\\', None | Some('"')) => text.extend(rest.next()),
                ('"' | '\'', None) => open_quote = Some(c),
                (_, None) => bare.push(c),
                (_, Some(quote)) if c == quote => open_quote = None,
                (_, Some(_)) => {}
            }
        }
        Self { text, bare }
    }

    /// `None` if a shell would make more of it than words.
    fn plain_words(&self) -> Option<Vec<String>> {
        let sets_variable = self.bare.split(' ').next().is_some_and(|first| first.contains('='));
        let names_home = self.bare.split(' ').any(|word| word.starts_with('~'));
        let is_expanded = self.bare.contains(EXPANDING_SYNTAX) || self.text.contains('`');
        if sets_variable || names_home || is_expanded {
            return None;
        }
        shlex::split(&self.text)
    }
}

/// A command for these words, whose program is looked for as a shell in `folder` would.
///
/// The standard library would look for a relative path from our own folder on some systems.
pub fn command(words: &[String], folder: &Path) -> io::Result<Command> {
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(system::find_program(program, folder));
    command.args(arguments).current_dir(folder);
    Ok(command)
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
    let command = Scanned::of(command).text;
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
    fn only_the_shells_syntax_needs_a_shell() {
        for (command, words) in [
            (r"tools\check.exe --eps=1e-6", &["tools/check.exe", "--eps=1e-6", "in"][..]),
            (r".\gen.exe ..\PROGRA~1\_x", &["./gen.exe", "../PROGRA~1/_x", "in"]),
            (
                r#""C:\Program Files (x86)\py.exe" 'a\b'"#,
                &[r"C:\Program Files (x86)\py.exe", r"a\b", "in"],
            ),
            (r"./my\ checker \*", &["./my checker", "*", "in"]),
            ("~/check", &["bash", "-c", r#"~/check "$@""#, "bash", "in"]),
            ("N=1 check", &["bash", "-c", r#"N=1 check "$@""#, "bash", "in"]),
            ("check *.txt", &["bash", "-c", r#"check *.txt "$@""#, "bash", "in"]),
            (r"grep a\.b $1", &["bash", "-c", r"grep a\.b $1", "bash", "in"]),
        ] {
            assert_eq!(command_line(command, &["in"]), words, "{command}");
        }
    }

    #[test]
    fn a_variable_that_is_a_whole_word_needs_no_shell() {
        let variables = [("INPUT".to_owned(), r"C:\my $files\in".to_owned())];
        let words = |command| with_variables(command, &variables).map(|words| words.join("|"));
        assert_eq!(words(r#"bin\tester -v "$INPUT""#).unwrap(), r"bin/tester|-v|C:\my $files\in");
        for command in [
            r#"exec bin/tester "$INPUT""#,
            r#"bin/tester "$INPUT".txt"#,
            r#"bin/tester 'as typed: "$INPUT"'"#,
            r#"bin/tester "$HOME""#,
            r#"bin/tester < "$INPUT""#,
        ] {
            assert_eq!(words(command), None, "{command}");
        }
    }

    #[test]
    fn a_missing_script_is_found_among_other_words() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("my tools")).unwrap();
        std::fs::write(folder.path().join("my tools/here.py"), "").unwrap();
        for (command, missing) in [
            ("python3 check.py", Some("check.py")),
            (r"py tools\check.py", Some("tools/check.py")),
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
