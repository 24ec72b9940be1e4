//! A built solution, with what it takes to run it as its judge would.

use super::system;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Rewrites the places that a text names in a bundle (`main.rs:12:5`) to the user's own files.
pub type Relocate = Arc<dyn Fn(&str) -> String + Send + Sync>;

#[derive(Clone)]
pub struct Program {
    /// Absolute, since cases may run in any folder.
    pub path: PathBuf,
    /// For a program that the user named by a command. Then `path` is the folder that it runs in.
    pub command: Option<Vec<String>>,
    /// The variables that the judge sets.
    pub env: Vec<(String, String)>,
    /// For the program's standard error. `None` where its places are the user's already.
    pub relocate: Option<Relocate>,
}

impl Program {
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), command: None, env: Vec::new(), relocate: None }
    }

    /// A command as the user typed it in the working directory.
    pub fn of_command(command: &str) -> anyhow::Result<Self> {
        let folder = std::env::current_dir()?;
        let mut words = super::command_line(command, &[]);
        // A case that reads files runs in a folder of its own.
        if let Some((program, arguments)) = words.split_first_mut() {
            *program = system::find_program(program, &folder).to_string_lossy().into();
            for argument in arguments.iter_mut().filter(|word| folder.join(word).is_file()) {
                *argument = folder.join(&argument).to_string_lossy().into();
            }
        }
        Ok(Self { command: Some(words), ..Self::at(&folder) })
    }

    /// The program and its arguments.
    pub fn command(&self) -> Vec<String> {
        self.command.clone().unwrap_or_else(|| vec![self.path.to_string_lossy().into()])
    }

    /// False only for a binary that links none of the calls and instructions that tell the time.
    pub(crate) fn may_read_clock(&self) -> bool {
        /// x86's `rdtsc`, and the shift with which compilers join its two halves.
        const RDTSC: &[u8] = b"\x0f\x31\x48\xc1\xe2\x20";
        const SIGNS: [&[u8]; 4] = [b"clock_gettime", b"gettimeofday", b"\0clock\0", RDTSC];
        let Ok(bytes) = std::fs::read(&self.path) else { return true };
        let has = |sign: &[u8]| bytes.windows(sign.len()).any(|window| window == sign);
        !bytes.starts_with(b"\x7fELF") || SIGNS.into_iter().any(has)
    }

    /// Text that the program wrote, with its places in the user's files.
    pub fn relocated(&self, text: &str) -> String {
        self.relocate.as_ref().map_or_else(|| text.into(), |relocate| relocate(text))
    }
}
