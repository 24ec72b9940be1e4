//! What the site's functions do, where their names and types leave no doubt.
//!
//! A wrong guess would refuse a right solution, so anything else is left for the user to write.

use super::declared::Declared;
use contest_statement::leetcode::signature::{Function, Kind, Parameter};

const LENGTH_NAMES: &[&str] = &["length", "len", "size"];

/// The body of a stand-in for `function`, which is one of `api`.
/// `hidden` is the one input that `entry` is not given.
pub fn body(
    function: &Declared,
    api: &[Declared],
    entry: &Function,
    hidden: Option<&Parameter>,
) -> Option<String> {
    let name = function.name.replace('_', "").to_lowercase();
    let parameters: Vec<_> = function.parameters.iter().map(|it| it.name.as_str()).collect();
    if !function.parameters.iter().all(|parameter| parameter.written == "i32") {
        return None;
    }
    let sides = name.strip_prefix("rand").and_then(|sides| sides.parse::<u32>().ok());
    if let Some(sides @ 1..) = sides
        && parameters.is_empty()
    {
        let random = "std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0)";
        return Some(format!("({random} % {sides}) as i32 + 1"));
    }

    let hidden = hidden?;
    let is_of_integers = hidden.written.trim_start_matches("Vec<").trim_end_matches('>') == "i32";
    // `first_bad_version` asks `isBadVersion`, which is true from the hidden value on.
    let seeks_first = name.strip_prefix("is").is_some_and(|quality| {
        entry.name.replace('_', "").to_lowercase().ends_with(&format!("first{quality}"))
    });
    // Without a length, `get` is called past the end, where each problem has its own rule.
    let tells_size = api
        .iter()
        .any(|other| other.name == "dimensions" || LENGTH_NAMES.contains(&other.name.as_str()));
    if !is_of_integers {
        return None;
    }
    let depth = hidden.kind.depth();
    let answer = match (name.as_str(), &parameters[..], function.result.as_deref()?, depth) {
        (_, [value], "bool", 0) if seeks_first => format!("{value} >= *hidden"),
        ("guess", [value], "i32", 0) => format!("hidden.cmp(&{value}) as i32"),
        ("knows", [a, b], "bool", 2) => format!("hidden[{a} as usize][{b} as usize] == 1"),
        ("get", [index], "i32", 1) if tells_size => format!("hidden[{index} as usize]"),
        ("get", [row, column], "i32", 2) if tells_size => {
            format!("hidden[{row} as usize][{column} as usize]")
        }
        (name, [], "i32", 1) if LENGTH_NAMES.contains(&name) => "hidden.len() as i32".into(),
        ("dimensions", [], "Vec<i32>", 2) => {
            "vec![hidden.len() as i32, hidden[0].len() as i32]".into()
        }
        _ => return None,
    };
    Some(format!("HIDDEN.with_borrow(|hidden| {answer})"))
}

/// The value of a parameter that examples leave out, if it is the size of the hidden list.
pub fn size(parameter: &Parameter, hidden: &Parameter) -> Option<String> {
    let is_size = parameter.name == "n" && parameter.kind == Kind::Integer;
    (is_size && hidden.kind.depth() > 0).then(|| format!("{}.len() as _", hidden.name))
}

/// Whether `hidden` says how many random values to draw from `entry`.
pub fn counts_calls(entry: &Function, hidden: &Parameter) -> bool {
    entry.name.starts_with("rand") && entry.parameters.is_empty() && hidden.kind == Kind::Integer
}
