//! The checker of a LeetCode problem, whose function has the types of the solution's.

use contest_statement::leetcode::driven::Driven;
use contest_statement::leetcode::signature::{Function, Kind};

const ANY: &str = "leetcode_driver::Value";

/// `None` if the solution does not call the driver.
pub fn checker(solution: &str) -> Option<String> {
    let driven = Driven::read(solution)?;
    let is_closure = driven.driver.contains("main!(|");
    let (inputs, result) = match &driven.inputs {
        None => {
            let lists =
                [("calls", "Vec<String>".into()), ("arguments", format!("Vec<Vec<{ANY}>>"))];
            (lists.to_vec(), format!("Vec<{ANY}>"))
        }
        Some(inputs) => {
            let result =
                if is_closure { ANY.into() } else { shown_type(driven.class.functions.first()?) };
            (
                inputs.iter().map(|input| (input.name.as_str(), input.written.clone())).collect(),
                result,
            )
        }
    };
    let mut parameters: Vec<_> =
        inputs.iter().map(|(name, written)| format!("{name}: {written}")).collect();
    let names: Vec<_> = inputs.iter().map(|(name, _)| *name).collect();
    let free = |name: &str| format!("{name}{}", if names.contains(&name) { "_" } else { "" });
    parameters.push(format!("{}: {result}", free("output")));
    parameters.push(format!("{}: Option<{result}>", free("answer")));
    let parameters = parameters.join(", ");
    let imports = if parameters.contains("Rc<") {
        "use std::cell::RefCell;\nuse std::rc::Rc;\n\n"
    } else {
        ""
    };
    Some(format!(
        "// A checker. Fill in `check`: return to accept, and `assert!` or `panic!` to reject.\n\n\
         {imports}/// The last two are what the solution gave, and the case's `out` if it has one.\n\
         fn check({parameters}) {{\n    todo!(\"the rule\")\n}}\n\n\
         leetcode_driver::checker!(check({}));\n",
        names.join(", ")
    ))
}

/// The type of what the site shows: an argument that is changed in place, or else the result.
fn shown_type(function: &Function) -> String {
    let changed = function.parameters.iter().find(|parameter| parameter.is_reference);
    match (changed, function.header.rsplit_once("->")) {
        (Some(changed), _) if matches!(function.result, Kind::Unit | Kind::Integer) => {
            changed.written.clone()
        }
        (_, Some((_, result))) => result.trim().into(),
        _ => ANY.into(),
    }
}
