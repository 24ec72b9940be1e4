//! Reaches the clipboard of the machine that the user is sitting at.
//!
//! On Linux the clipboard's content lives in the process that set it, so this is left to the
//! desktop's own programs, which stay behind. Over SSH the terminal does it, by OSC 52.

use anyhow::{Result, bail};
use base64::Engine;
use contest_base::log;
use contest_runner::system;
use std::io::Write;
use std::process::{Command, Stdio};

/// A program that puts its standard input on a desktop's clipboard.
struct Copier {
    /// The variable that shows that it has something to talk to.
    needs: &'static str,
    command: &'static [&'static str],
}

const POWERSHELL_SCRIPT: &str =
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())";

const COPIERS: &[Copier] = &[
    Copier { needs: "WAYLAND_DISPLAY", command: &["wl-copy"] },
    Copier { needs: "DISPLAY", command: &["xclip", "-selection", "clipboard"] },
    Copier { needs: "DISPLAY", command: &["xsel", "--clipboard", "--input"] },
    Copier { needs: "PATH", command: &["pbcopy"] },
    Copier {
        needs: "PATH",
        command: &["powershell.exe", "-NoProfile", "-Command", POWERSHELL_SCRIPT],
    },
];

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

fn is_set(name: &str) -> bool {
    !variable(name).is_empty()
}

/// Returns words for the status line.
pub fn copy(text: &str) -> Result<String> {
    // `ssh -X` gives a display such as `localhost:10.0`, while `:0` is this machine's own.
    let is_remote = is_set("SSH_CONNECTION") || is_set("SSH_TTY");
    let is_forwarded = is_remote && is_set("DISPLAY") && !variable("DISPLAY").starts_with(':');
    let route = if is_forwarded {
        to_desktop(text, Some("DISPLAY")).or_else(|| to_terminal(text))
    } else if is_remote {
        match (to_desktop(text, None), to_terminal(text)) {
            (Some(desktop), Some(terminal)) => {
                Some(format!("{desktop} on the remote desktop, and {terminal}"))
            }
            (Some(desktop), None) => Some(format!("{desktop} on the remote desktop")),
            (None, terminal) => terminal,
        }
    } else {
        to_desktop(text, None).or_else(|| to_terminal(text))
    };
    match route {
        Some(route) => Ok(route),
        None => bail!(
            "not copied to the clipboard: there is no terminal that can be asked, and no desktop with wl-copy, xclip, xsel, pbcopy or PowerShell"
        ),
    }
}

/// With `only`, tries no program that needs another variable.
fn to_desktop(text: &str, only: Option<&str>) -> Option<String> {
    for copier in COPIERS {
        if !is_set(copier.needs) || only.is_some_and(|name| name != copier.needs) {
            continue;
        }
        if feed(copier.command, text) {
            return Some(format!("copied with {}", copier.command[0]));
        }
    }
    None
}

fn to_terminal(text: &str) -> Option<String> {
    let sent = |way| {
        Some(format!("sent to the terminal's clipboard ({way}), which some terminals ignore"))
    };
    if is_set("TMUX") {
        // tmux swallows the sequence, and takes the text without a word where it cannot pass it on.
        let can_pass_on = log::output(Command::new("tmux").arg("info"))
            .is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("Ms: (string)"));
        let is_sent = can_pass_on && feed(&["tmux", "load-buffer", "-w", "-"], text);
        return if is_sent { sent("OSC 52, through tmux") } else { None };
    }
    let terminal = variable("TERM");
    if ["dumb", "linux"].contains(&&*terminal) || !system::enable_escapes() {
        return None;
    }
    let mut sequence =
        format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
    // Over SSH only TERM is passed on, which GNU screen sets to the likes of `screen.xterm`.
    let is_in_screen = is_set("STY") || terminal.starts_with("screen.");
    if is_in_screen {
        sequence = through_screen(&sequence);
    }
    let mut tty = std::fs::File::options().write(true).open(system::TERMINAL).ok()?;
    tty.write_all(sequence.as_bytes()).ok()?;
    sent(if is_in_screen { "OSC 52, through GNU screen" } else { "OSC 52" })
}

/// GNU screen drops OSC 52, but passes on what is in a device control string, if that is short.
fn through_screen(sequence: &str) -> String {
    const PIECE: usize = 128;
    let wrap = |piece| format!("\x1bP{}\x1b\\", String::from_utf8_lossy(piece));
    sequence.as_bytes().chunks(PIECE).map(wrap).collect()
}

/// Returns whether the program took all of the text and ended well.
fn feed(words: &[&str], text: &str) -> bool {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // pbcopy reads its input in the locale's encoding, and an editor's task often has no locale.
    if words[0] == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    // In our process group, the program that stays behind would die with our terminal, or on Ctrl-C.
    system::detach(&mut command);
    let _timer = log::child(&command);
    let Ok(mut child) = command.spawn() else { return false };
    let is_written =
        child.stdin.take().is_some_and(|mut stdin| stdin.write_all(text.as_bytes()).is_ok());
    child.wait().is_ok_and(|status| status.success()) && is_written
}
