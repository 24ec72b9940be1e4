//! The parts of a stress file for a LeetCode solution, from the signatures that its driver line calls.
//!
//! The slow solution is the starter code once more, with `brute!` in the place of `main!`.

use contest_statement::leetcode::code::block;
use contest_statement::leetcode::driven::Driven;
use contest_statement::leetcode::signature::{Function, Kind, Parameter, camel_case};

const DRIVER: &str = "leetcode_driver";

pub struct Solution(Driven);

impl Solution {
    /// `None` if `code` does not call the driver.
    pub fn read(code: &str) -> Option<Self> {
        Driven::read(code).map(Self)
    }

    /// What the signatures need.
    pub fn imports(&self) -> Vec<String> {
        let has_trees = self.0.class.functions.iter().any(|it| it.header.contains("Rc<RefCell<"));
        if !has_trees {
            return Vec::new();
        }
        vec!["use std::cell::RefCell;".into(), "use std::rc::Rc;".into()]
    }

    pub fn slow_twin(&self) -> String {
        let name = &self.0.class.name;
        let functions: Vec<_> =
            self.0.class.functions.iter().map(|it| block(&it.header, "todo!()")).collect();
        let declaration =
            if self.0.has_struct { format!("struct {name} {{}}\n\n") } else { String::new() };
        format!(
            "// The slow and obvious solution. It may use the workspace's crates.\n{declaration}{}\n\n{}",
            block(&format!("impl {name}"), &functions.join("\n\n")),
            self.0.driver.replacen("::main!", "::brute!", 1)
        )
    }

    /// The body of `generate`.
    pub fn generator(&self) -> String {
        let Some(inputs) = &self.0.inputs else { return self.calls_generator() };
        let names: Vec<_> = inputs.iter().map(variable).collect();
        format!("{}{DRIVER}::case!({})", drawn(inputs), names.join(", "))
    }

    fn calls_generator(&self) -> String {
        let push = |name: &str, function: &Function| {
            let arguments: Vec<_> =
                function.parameters.iter().map(|it| format!("&{}", variable(it))).collect();
            format!(
                "{}calls.push({name:?}, &[{}]);",
                drawn(&function.parameters),
                arguments.join(", ")
            )
        };
        let methods: Vec<_> = self.0.class.methods().collect();
        let arm = |(index, method): (usize, &&Function)| {
            let pattern = if index + 1 == methods.len() { "_".into() } else { index.to_string() };
            block(&format!("{pattern} =>"), &push(&camel_case(&method.name), method))
        };
        let arms: Vec<_> = methods.iter().enumerate().map(arm).collect();
        let one_call = block(&format!("match g.int(0..{})", methods.len()), &arms.join("\n"));
        let constructor = self.0.class.function("new").map(|new| push(&self.0.class.name, new));
        [
            format!("let mut calls = {DRIVER}::Calls::default();"),
            constructor.unwrap_or_default(),
            block("for _ in 0..g.int(1..=12)", &one_call),
            "calls.to_string()".into(),
        ]
        .join("\n")
    }
}

/// A `let` for each parameter, after those for the sizes that they share.
fn drawn(parameters: &[Parameter]) -> String {
    let lets = parameters.iter().map(|parameter| {
        let Parameter { kind, written, .. } = parameter;
        format!("let {}: {} = {};\n", variable(parameter), case_type(kind, written), value(kind, 0))
    });
    let lets: String = lets.collect();
    let sizes = SIZES.iter().filter(|size| lets.contains(&format!("({size},")));
    sizes.map(|size| format!("let {size}: usize = g.int(1..=6);\n")).collect::<String>() + &lets
}

/// The parameter's name, unless the generator's own code has that.
fn variable(parameter: &Parameter) -> String {
    let is_taken = ["g", "calls"].contains(&parameter.name.as_str());
    format!("{}{}", parameter.name, if is_taken { "_" } else { "" })
}

/// The names of the sizes of a list, and of the lists in it.
const SIZES: [&str; 2] = ["outer_len", "inner_len"];

/// An expression for a random value, which is inside `depth` lists.
fn value(kind: &Kind, depth: usize) -> String {
    let size = SIZES[depth.min(1)];
    match kind {
        Kind::Float => "f64::from(g.int(1..=40)) / 4.0".into(),
        Kind::Bool => "g.bool()".into(),
        Kind::Char => "g.pick(&['a', 'b', 'c'])".into(),
        Kind::Text => format!("g.string({size}, \"abc\")"),
        Kind::List(item) => format!("g.vec({size}, |g| {})", value(item, depth + 1)),
        Kind::Linked | Kind::Nested => format!("g.vec({size}, |g| g.int(1..=9))"),
        Kind::Tree => format!("g.binary_tree({size}, |g| g.int(1..=9))"),
        Kind::Integer | Kind::Unit | Kind::Other => "g.int(1..=9)".into(),
    }
}

/// The type of that expression: the parameter's own, but with lists for the site's node types.
fn case_type(kind: &Kind, written: &str) -> String {
    match kind {
        Kind::List(item) => {
            let inner = written.split_once('<').and_then(|(_, rest)| rest.strip_suffix('>'));
            format!("Vec<{}>", case_type(item, inner.unwrap_or("_")))
        }
        Kind::Float => "f64".into(),
        Kind::Linked | Kind::Nested => "Vec<i32>".into(),
        Kind::Tree => "Vec<Option<i32>>".into(),
        Kind::Unit | Kind::Other => "i32".into(),
        _ => written.into(),
    }
}
