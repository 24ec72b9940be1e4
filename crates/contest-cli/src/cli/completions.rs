//! `contest completions`.
//!
//! clap writes a script for the commands and the flags. Wherever a problem's NAME can stand, we make
//! it ask `contest completions --names`.

use super::{Status, show};
use anyhow::Result;
use clap::{Arg, Command};
use clap_complete::Shell;
use contest_workspace::names::Catalog;
use std::path::{Path, PathBuf};

const ASK: &str = "contest completions --names";
/// Given to clap as the one possible NAME, to learn where the names go in its script.
const MARK: &str = "CONTEST_NAMES";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  source <(contest completions bash)\n  contest completions fish > ~/.config/fish/completions/contest.fish"
)]
pub struct Completions {
    #[arg(required_unless_present = "names")]
    shell: Option<Shell>,
    /// List the names of the problems and contests here, as the scripts do
    #[arg(long, conflicts_with = "shell")]
    names: bool,
    #[arg(from_global)]
    manifest_path: Option<PathBuf>,
}

impl Completions {
    /// `command` describes the whole command line.
    pub(super) fn run(self, command: Command) -> Result<Status> {
        show(match self.shell {
            Some(shell) => script(shell, command)?,
            None => names(self.manifest_path.as_deref()),
        });
        Ok(Status::Passed)
    }
}

/// One on each line. Outside a workspace there are none, which is no error in the middle of a line.
fn names(manifest: Option<&Path>) -> String {
    let Ok(catalog) = Catalog::read(manifest) else { return String::new() };
    // bash expands the words that it is offered.
    let is_plain = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    catalog.names().into_iter().filter(is_plain).map(|name| format!("{name}\n")).collect()
}

fn is_name(argument: &Arg) -> bool {
    argument.is_positional() && argument.get_value_names().is_some_and(|names| names == ["NAME"])
}

fn script(shell: Shell, mut command: Command) -> Result<String> {
    let commands_with_name =
        command.get_subcommands().filter(|own| own.get_arguments().any(is_name));
    let commands_with_name: Vec<_> =
        commands_with_name.map(|own| own.get_name().to_owned()).collect();
    let mark =
        |argument: Arg| if is_name(&argument) { argument.value_parser([MARK]) } else { argument };
    for subcommand in &commands_with_name {
        command = command.mut_subcommand(subcommand, |own| own.mut_args(mark));
    }
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "contest", &mut script);
    let script = String::from_utf8(script)?;

    // clap's scripts for the other shells leave such arguments out, but have a block for each command.
    let in_each_block = |start: &dyn Fn(&str) -> String, line: String| {
        let starts = commands_with_name.iter().map(|subcommand| start(subcommand));
        starts.fold(script.clone(), |script, start| {
            script.replace(&start, &format!("{start}\n            {line}"))
        })
    };
    Ok(match shell {
        Shell::Bash => script.replace(MARK, &format!("$({ASK})")),
        Shell::Zsh => {
            script.replace(&format!("({MARK})"), &format!("{{compadd -- $({ASK}) || _files}}"))
        }
        Shell::Fish => {
            let condition = format!("__fish_seen_subcommand_from {}", commands_with_name.join(" "));
            format!("{script}complete -c contest -n '{condition}' -a '({ASK})'\n")
        }
        Shell::Elvish => in_each_block(
            &|subcommand| format!("&'contest;{subcommand}'= {{"),
            format!("{ASK} | from-lines"),
        ),
        Shell::PowerShell => in_each_block(
            &|subcommand| format!("'contest;{subcommand}' {{"),
            format!("{ASK} | ForEach-Object {{ [CompletionResult]::new($_) }}"),
        ),
        _ => script,
    })
}
