//! Finds the `cfg` predicates in tokens, and puts values in for their options.

use contest_base::syntax::{Place, Token, Tokens, find, quote_at};
use std::ops::Range;

/// Options without a value that any crate may test, and that a judge may set.
const WELL_KNOWN: &[&str] = &["unix", "windows", "debug_assertions", "ONLINE_JUDGE"];

/// `name` or `name = "value"` in a predicate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CfgOption {
    pub name: String,
    pub value: Option<String>,
}

impl CfgOption {
    /// Reads the argument of `--cfg`.
    pub fn parse(text: &str) -> Self {
        let (name, value) = text.split_once('=').map_or((text, None), |(n, v)| (n, Some(v)));
        Self { name: name.trim().into(), value: value.map(|v| v.trim().trim_matches('"').into()) }
    }

    fn read(tokens: &[Token]) -> Option<Self> {
        let value = match tokens {
            [_] => None,
            [_, equals, value] if equals.is("=") => Some(value.string()?),
            _ => return None,
        };
        tokens[0].is_ident().then(|| Self { name: tokens[0].name().into(), value })
    }

    /// Whether code that was not written for this judge may still find it set there.
    pub fn is_well_known(&self) -> bool {
        match self.value {
            Some(_) => self.name.starts_with("target_") || self.name == "panic",
            None => WELL_KNOWN.contains(&&*self.name),
        }
    }
}

/// What a list of tokens is, as far as conditions go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Code,
    /// A macro's arguments, which it may make a condition of.
    Arguments,
    /// Inside `cfg_select!`: arms that each start with a predicate.
    Selection,
    Attribute,
    /// Inside `cfg(...)`.
    Predicate,
    /// Inside `cfg_attr(...)`: a predicate, then attributes.
    PredicateThenAttributes,
}

impl Position {
    /// The position inside the group at `at`.
    pub fn inside(self, list: &[Token], at: usize) -> Self {
        let previous = list.back(at, 1);
        let is_attribute = matches!(self, Self::Attribute | Self::PredicateThenAttributes);
        match list.callee(at) {
            Some(name) if name.is("cfg") => Self::Predicate,
            Some(name) if name.is("cfg_select") => Self::Selection,
            Some(_) => Self::Arguments,
            None if is_attribute && previous.is("cfg") => Self::Predicate,
            None if is_attribute && previous.is("cfg_attr") => Self::PredicateThenAttributes,
            None if previous.is("#") || previous.is("!") && list.back(at, 2).is("#") => {
                Self::Attribute
            }
            None if self == Self::Arguments && !list[at].is("{") => Self::Arguments,
            None => Self::Code,
        }
    }
}

/// The predicates directly in `list`. If some macro `has_variables` in a condition, any well-known
/// option among a macro's arguments is one.
pub fn predicates(list: &[Token], position: Position, has_variables: bool) -> Vec<Range<usize>> {
    let parts = parts(list).filter(|range| !range.is_empty());
    let is_option = |range: &Range<usize>| {
        CfgOption::read(&list[range.clone()]).is_some_and(|option| option.is_well_known())
    };
    match position {
        Position::Predicate | Position::PredicateThenAttributes => parts.take(1).collect(),
        Position::Arguments if has_variables => parts.filter(is_option).collect(),
        Position::Selection => {
            let start =
                |arrow: usize| list[..arrow].iter().rposition(|token| token.is_any(&["{", ","]));
            let arrows =
                (0..list.len()).filter(|&at| list[at].is("=>") && !list.back(at, 1).is("_"));
            arrows.map(|arrow| start(arrow).map_or(0, |before| before + 1)..arrow).collect()
        }
        _ => Vec::new(),
    }
}

/// The ranges between the commas.
fn parts(list: &[Token]) -> impl Iterator<Item = Range<usize>> {
    let from = |start: usize| (start < list.len()).then(|| start..list.seek(start, ","));
    std::iter::successors(from(0), move |last| from(last.end + 1))
}

pub fn collect<'t>(
    list: &'t [Token],
    position: Position,
    has_variables: bool,
    found: &mut Vec<&'t [Token]>,
) {
    found.extend(predicates(list, position, has_variables).into_iter().map(|range| &list[range]));
    for at in (0..list.len()).filter(|&at| list[at].is_group()) {
        collect(&list[at].inner, position.inside(list, at), has_variables, found);
    }
}

pub fn has_variable_conditions(tokens: &[Token]) -> bool {
    let mut conditions = Vec::new();
    collect(tokens, Position::Code, false, &mut conditions);
    conditions.iter().any(|predicate| predicate.mentions("$"))
}

/// The first `target_os = $name` or the like.
pub fn hidden_condition(conditions: &[&[Token]]) -> Option<Place> {
    let is_hidden = |list: &[Token], at: usize| {
        list[at].text.starts_with("target_") && list.spells(at + 1, &["=", "$"])
            || list.back(at, 2).is("$") && list[at].is("=")
    };
    conditions.iter().find_map(|predicate| find(predicate, is_hidden))
}

/// The operands of `all(...)`, `any(...)` or `not(...)`.
fn operands(predicate: &[Token]) -> Option<&[Token]> {
    let [operator, operands] = predicate else { return None };
    operator.is_any(&["all", "any", "not"]).then_some(&operands.inner)
}

pub fn each_option(predicate: &[Token], visit: &mut dyn FnMut(CfgOption)) {
    match (operands(predicate), CfgOption::read(predicate)) {
        (Some(operands), _) => operands.parts().for_each(|part| each_option(part, visit)),
        (None, Some(option)) => visit(option),
        (None, None) => {}
    }
}

/// The predicate with a [`constant`] for each option whose `value` is known.
pub fn settle(predicate: &[Token], value: &impl Fn(&CfgOption) -> Option<bool>) -> Vec<Token> {
    let mut settled = predicate.to_vec();
    if let Some(operands) = operands(predicate) {
        for range in Vec::from_iter(parts(operands)).into_iter().rev() {
            settled[1].inner.splice(range.clone(), settle(&operands[range], value));
        }
    } else if let Some(known) = CfgOption::read(predicate).and_then(|option| value(&option)) {
        settled = constant(known, &predicate[0]);
    }
    settled
}

pub fn constant(value: bool, old: &Token) -> Vec<Token> {
    quote_at(if value { "all()" } else { "any()" }, old)
}
