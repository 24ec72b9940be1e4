//! A checker whose function gets the case's values, where others get words.

use crate::{Arguments, Read};

// testlib's exit statuses.
const WRONG_ANSWER: i32 = 1;
const OWN_FAULT: i32 = 3;

/// Declares the site's types, and a `main` that calls a checker's function with the lines of a
/// case, the solution's output, and the case's answer if it has one.
///
/// ```no_run
/// fn check(nums: Vec<i32>, output: usize, _answer: Option<usize>) {
///     assert_eq!(Some(&nums[output]), nums.iter().max());
/// }
///
/// leetcode_driver::checker!(check(nums));
/// ```
#[macro_export]
macro_rules! checker {
    ($check:ident($($name:ident),* $(,)?)) => {
        $crate::declare_nodes!();

        fn main() {
            let mut files = $crate::CheckerFiles::open();
            $(let $name = files.argument(stringify!($name));)*
            $check($($name,)* files.output(), files.answer());
        }
    };
}

#[doc(hidden)]
pub struct CheckerFiles {
    input: Arguments,
    output: String,
    answer: String,
}

impl CheckerFiles {
    /// Reads the three files that the program's arguments name.
    pub fn open() -> Self {
        let [input, output, answer] = [1, 2, 3].map(|index| {
            let text =
                std::env::args_os().nth(index).and_then(|path| std::fs::read_to_string(path).ok());
            text.unwrap_or_else(|| {
                fail(OWN_FAULT, "three paths are needed: input, output and answer")
            })
        });
        Self { input: Arguments::parse(&input), output, answer }
    }

    pub fn argument<T: Read>(&mut self, name: &'static str) -> T {
        self.input.take(name).unwrap_or_else(|cause| fail(OWN_FAULT, &cause))
    }

    pub fn output<T: Read>(&self) -> T {
        Arguments::parse(&self.output)
            .take("output")
            .unwrap_or_else(|cause| fail(WRONG_ANSWER, &cause))
    }

    pub fn answer<T: Read>(&self) -> Option<T> {
        if self.answer.trim().is_empty() {
            return None;
        }
        Some(
            Arguments::parse(&self.answer)
                .take("answer")
                .unwrap_or_else(|cause| fail(OWN_FAULT, &cause)),
        )
    }
}

fn fail(status: i32, cause: &str) -> ! {
    eprintln!("{cause}");
    std::process::exit(status)
}
