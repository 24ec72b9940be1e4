//! A paste's Rust code, as the start of a solution.

use crate::template::ALLOW_UNUSED;
use anyhow::{Context, Result};
use contest_statement::leetcode::signature::{self, Class, Function};

pub struct Starter {
    /// With `todo!()` in each empty function.
    pub code: String,
    /// The one that the site calls, which has a function.
    pub class: Class,
}

impl Starter {
    pub fn new(mut code: String) -> Result<Self> {
        let file = signature::parse(&code).context("the starter code is not Rust")?;
        let classes = signature::classes(&code, &file);
        // Beside the site's class there may be the user's own, whose methods are written already.
        let is_unwritten = |class: &Class| class.functions.iter().any(|function| function.is_empty);
        let class =
            classes.into_iter().rev().max_by_key(|it| (it.name == "Solution", is_unwritten(it)));
        let class = class.context("there is no Rust starter code: no line starts with `impl`")?;
        class.functions.first().context("the starter code has no function")?;
        for function in class.functions.iter().rev().filter(|function| function.is_empty) {
            code.replace_range(function.body.clone(), "{\n        todo!()\n    }");
        }
        let is_unwritten =
            class.functions.iter().any(|it| it.is_empty && !it.parameters.is_empty());
        if is_unwritten && let Some(start) = code[..class.functions[0].body.start].rfind("impl ") {
            code.insert_str(start, &format!("{ALLOW_UNUSED}\n"));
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

/// Whether every method of the solution is still the `todo!()` that [`Starter::new`] gave it.
pub fn is_starter(solution: &str) -> bool {
    let Ok(file) = signature::parse(solution) else { return false };
    let classes = signature::classes(solution, &file);
    let functions: Vec<_> = classes.iter().flat_map(|class| &class.functions).collect();
    let is_unwritten = |function: &&Function| {
        solution[function.body.clone()].trim_matches(['{', '}']).trim() == "todo!()"
    };
    !functions.is_empty() && functions.iter().all(is_unwritten)
}
