//! Finds the Rust starter code in a paste.

use anyhow::{Context, Result};
use contest_statement::leetcode::signature::{self, Class, Function};
use rustc_hash::FxHashSet;

pub struct Starter {
    /// With `todo!()` in each empty function.
    pub code: String,
    /// The one that the site calls, which has a function.
    pub class: Class,
}

impl Starter {
    pub fn find(text: &str) -> Result<Self> {
        let mut code = code_lines(text);
        let file = signature::parse(&code).context("the starter code is not Rust")?;
        let classes = signature::classes(&code, &file);
        let class = classes.into_iter().rev().max_by_key(|class| class.name == "Solution");
        let class = class.context("there is no Rust starter code: no line starts with `impl`")?;
        class.functions.first().context("the starter code has no function")?;
        for function in class.functions.iter().rev().filter(|function| function.is_empty) {
            code.replace_range(function.body.clone(), "{\n        todo!()\n    }");
        }
        Ok(Self { code, class })
    }

    /// A design class has one.
    pub fn constructor(&self) -> Option<&Function> {
        self.class.function("new")
    }

    /// Whether the code has the class's `struct`. If not, the site has it.
    pub fn declares_class(&self) -> bool {
        let mut names =
            self.code.split("struct ").skip(1).map(|it| it.split([' ', '{', ';']).next());
        names.any(|name| name == Some(&self.class.name))
    }

    /// The function that the site calls first.
    pub fn entry(&self) -> &Function {
        let functions = &self.class.functions;
        let public = functions.iter().find(|function| function.is_public);
        self.constructor().or(public).unwrap_or(&functions[0])
    }
}

/// Whether every method of the solution is still the `todo!()` that [`Starter::find`] gave it.
pub fn is_starter(solution: &str) -> bool {
    let Ok(file) = signature::parse(solution) else { return false };
    let classes = signature::classes(solution, &file);
    let functions: Vec<_> = classes.iter().flat_map(|class| &class.functions).collect();
    let is_unwritten = |function: &&Function| {
        solution[function.body.clone()].trim_matches(['{', '}']).trim() == "todo!()"
    };
    !functions.is_empty() && functions.iter().all(is_unwritten)
}

/// Each line, with whether it is a comment or part of one.
fn marked_lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut is_in_block = false;
    let last_end = text.rfind("*/").unwrap_or(0);
    let mut offset = 0;
    text.split_inclusive('\n').map(move |line| {
        is_in_block |= line.trim_start().starts_with("/*") && offset < last_end;
        let is_comment = is_in_block || line.trim_start().starts_with("//");
        is_in_block &= !line.contains("*/");
        offset += line.len();
        (line.trim_end(), is_comment)
    })
}

/// The text of the page's comments, without their marks.
pub fn comments(page: &str) -> String {
    let unmarked = |(line, _): (&str, bool)| {
        let line = line.trim_end_matches("*/");
        let is_marked = line.trim_start().starts_with(['/', '*']);
        let inner = line.trim_start().trim_start_matches(['/', '*']);
        format!("{}\n", if is_marked { inner.strip_prefix(' ').unwrap_or(inner) } else { line })
    };
    marked_lines(page).filter(|&(_, is_comment)| is_comment).map(unmarked).collect()
}

/// The `use`, `struct` and `impl` items among the lines of `text`, without the site's comments.
pub fn code_lines(text: &str) -> String {
    let after_impl = text.split("impl ").skip(1);
    let implemented: FxHashSet<_> =
        after_impl.filter_map(|it| it.split([' ', '{', '\n']).next()).collect();
    let mut code = String::new();
    let mut depth = 0;
    let mut previous = "";
    for (line, is_comment) in marked_lines(text) {
        if is_comment && depth == 0 {
            continue;
        }
        let words: Vec<_> =
            line.split([' ', '{', ';']).filter(|word| !["", "pub"].contains(word)).collect();
        let starts = match words[..] {
            ["use", path, ..] => path.contains("::") && line.ends_with(';'),
            // A statement may show a struct in C; one of Rust's has an impl.
            ["struct", name, ..] => {
                let is_own = line.contains('{') || line.ends_with(';') && name != "Solution";
                is_own && implemented.contains(name)
            }
            ["impl", ..] => line.contains('{'),
            _ => false,
        };
        if depth == 0 && starts {
            if words[0] != "use" && !code.is_empty() {
                code.push('\n');
            }
            if previous.trim_start().starts_with("#[derive(") {
                code += &format!("{previous}\n");
            }
        }
        if depth > 0 || starts {
            code += &format!("{line}\n");
            depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        }
        previous = line;
    }
    code
}
