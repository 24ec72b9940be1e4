//! Reads a panic from a solution's standard error, and finds the user's own line behind it.

use crate::submission::wrapping::marked_lines;
use contest_base::files;
use contest_runner::{PANIC, Program};
use contest_workspace::Problem;
use contest_workspace::compile::rustc::SOURCE;
use std::fmt;
use std::path::Path;

/// Such as `atcoder/a.rs:12:5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    pub line: usize,
    /// A backtrace on Windows has none.
    pub column: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    /// Its first line.
    pub message: String,
    /// As the program gave it, which may be inside a library.
    pub place: Place,
    /// The line of the solution's own file that was running, if that is known.
    pub own_line: Option<OwnLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnLine {
    pub place: Place,
    pub code: String,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.path, self.line)?;
        match self.column {
            Some(column) => write!(out, ":{column}"),
            None => Ok(()),
        }
    }
}

impl Place {
    fn parse(text: &str) -> Option<Self> {
        let (rest, last) = text.rsplit_once(':')?;
        let last = last.parse().ok()?;
        if let Some((path, line)) = rest.rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            return Some(Self { path: path.into(), line, column: Some(last) });
        }
        Some(Self { path: rest.into(), line: last, column: None })
    }

    /// A bundle's places are relative to the working directory, and those of cargo's build to `root`.
    fn is_in(&self, file: &Path, root: &Path) -> bool {
        self.path == files::shown(file) || root.join(&self.path) == file
    }

    fn is_marked(&self) -> bool {
        let text = files::read_text(Path::new(&self.path), files::CONFIG_LIMIT);
        marked_lines(&text.unwrap_or_default()).contains(&self.line)
    }
}

/// The solution's file, and how to get there from the places that its program names.
struct Solution<'a> {
    file: &'a Path,
    root: &'a Path,
    program: &'a Program,
}

impl Panic {
    /// The first panic in a text whose places are already in the user's files.
    pub fn parse(stderr: &str, problem: &Problem, program: &Program) -> Option<Self> {
        Self::of(
            stderr,
            &Solution { file: &problem.target.src_path, root: problem.root(), program },
        )
    }

    fn of(stderr: &str, solution: &Solution) -> Option<Self> {
        let (_, rest) = stderr.split_once(PANIC)?;
        // Before Rust 1.73 it was `panicked at 'MESSAGE', PLACE`.
        let (message, place) = match rest.strip_prefix('\'') {
            Some(rest) => {
                let (message, rest) = rest.rsplit_once("', ")?;
                (message, rest.lines().next()?)
            }
            None => {
                let (place, message) = rest.split_once(":\n")?;
                (message, place)
            }
        };
        let place = Place::parse(place)?;
        let frames = rest.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
        let frames = frames.filter_map(Place::parse).map(|frame| solution.relocated(frame));
        let mut places = [place.clone()].into_iter().chain(frames);
        let own = places.find(|place| place.is_in(solution.file, solution.root));
        Some(Self {
            message: message.lines().next().unwrap_or_default().into(),
            own_line: own.map(|place| solution.line_at(place)),
            place,
        })
    }

    /// The user's own line, or else where the program said that it panicked.
    pub fn best_place(&self) -> &Place {
        self.own_line.as_ref().map_or(&self.place, |own| &own.place)
    }

    /// Where it panicked, if that is in a library other than the standard one.
    pub fn library_place(&self) -> Option<&Place> {
        let Place { path, line, column } = self.best_place();
        let is_own = (*line, *column) == (self.place.line, self.place.column)
            && Path::new(path).file_name() == Path::new(&self.place.path).file_name();
        let is_standard = self.place.path.contains("library") && self.place.path.contains("rustc");
        if is_own || is_standard { None } else { Some(&self.place) }
    }

    /// Whether the judge's build would wrap around here, and go on.
    pub fn is_overflow(&self) -> bool {
        // Dividing the least integer by -1 panics in every build.
        let always_panics = self.message.contains("divide") || self.message.contains("remainder");
        self.message.ends_with("with overflow") && !always_panics
    }

    /// Whether this is an overflow on a line with the comment `// wraps`.
    pub fn is_intended(&self) -> bool {
        let is_own_line_marked = self.own_line.as_ref().is_some_and(|own| own.place.is_marked());
        self.is_overflow() && (is_own_line_marked || self.place.is_marked())
    }
}

impl Solution<'_> {
    /// A backtrace names the bundle with the folder that it was compiled in.
    fn relocated(&self, frame: Place) -> Place {
        if !Path::new(&frame.path).ends_with(SOURCE) || frame.is_in(self.file, self.root) {
            return frame;
        }
        let in_bundle = Place { path: SOURCE.into(), ..frame.clone() };
        // In brackets, as `debug!` prints it, a place is relocated even without a column.
        let relocated = self.program.relocated(&format!("[{in_bundle}]"));
        Place::parse(&relocated[1..relocated.len() - 1]).unwrap_or(frame)
    }

    fn line_at(&self, place: Place) -> OwnLine {
        let text = files::read_text(self.file, files::CONFIG_LIMIT).unwrap_or_default();
        let code = text.lines().nth(place.line.saturating_sub(1)).unwrap_or_default().trim().into();
        OwnLine { place: Place { path: files::shown(self.file), ..place }, code }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    fn parse(stderr: &str) -> Panic {
        let relocate =
            |text: &str| text.replace("main.rs:40", "/w/a.rs:4").replace("main.rs", "kit.rs");
        let program = Program { relocate: Some(Arc::new(relocate)), ..Program::at(Path::new("")) };
        let solution =
            Solution { file: Path::new("/w/a.rs"), root: Path::new("/w"), program: &program };
        Panic::of(stderr, &solution).unwrap()
    }

    #[test]
    fn the_own_line_is_the_place_or_the_first_own_frame() {
        let own = |panic: &Panic| panic.own_line.as_ref().map(|own| own.place.line);
        let new =
            parse("thread 'main' (7) panicked at a.rs:3:5:\nattempt to add with overflow\nnote");
        let old = parse("thread 'main' panicked at 'attempt to add with overflow', a.rs:3:5\nnote");
        assert_eq!(new, old);
        assert!(new.is_overflow() && own(&new) == Some(3));

        let in_pow =
            "thread 'main' panicked at /rustc/num/mod.rs:9:5:\nattempt to multiply with overflow\n";
        assert_eq!(own(&parse(in_pow)), None);
        let frames = "  3: pow\n      at /rustc/num/mod.rs:9:5\n  4: kit::f\n      at /t/main.rs:90:1\n  \
                      5: main\n      at /t/main.rs:40:13\n";
        assert_eq!(own(&parse(&format!("{in_pow}{frames}"))), Some(4));
        let without_columns =
            "  4: kit::f\n      at C:/t/main.rs:90\n  5: main\n      at ./main.rs:40\n";
        let on_windows = parse(&format!("{in_pow}{without_columns}"));
        assert_eq!(on_windows.best_place().to_string(), "/w/a.rs:4");
        assert!(!parse("a panicked at a.rs:1:1:\nattempt to divide with overflow").is_overflow());
    }
}
