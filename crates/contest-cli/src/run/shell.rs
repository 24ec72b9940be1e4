//! Turns a command that the user wrote into arguments.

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
