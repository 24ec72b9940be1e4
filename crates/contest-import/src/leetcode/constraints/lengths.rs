//! Which lengths are said to be equal, as in `n == a.length == b.length`, and to what.

use super::Callee;
use super::cleaning::parameters;
use contest_statement::leetcode::signature::{Kind, same_name};
use contest_statement::sentence::{pattern, split};

/// One side of an equation.
#[derive(Clone, Debug, PartialEq)]
pub enum Side {
    /// Of an argument by its Rust name, or of what is `depth` lists inside it.
    Length {
        argument: String,
        depth: usize,
        is_text: bool,
    },
    Number(i128),
    /// An argument that is a number.
    Argument(String),
    /// A name that only the page has, such as `n`.
    Name(String),
    /// Such as `n - 1`.
    Formula(String),
}

/// Sets of sides that are all equal.
pub struct Lengths(Vec<Vec<Side>>);

impl Lengths {
    pub fn find(callee: Callee, constraints: &[String], story: &str, trusts_story: bool) -> Self {
        let mut lengths = Self(Vec::new());
        let is_formula =
            |line: &&String| !pattern!(r"\b(?:or|if|for|when)\b|[^ -~]").is_match(line);
        for line in constraints.iter().filter(is_formula) {
            let operands: Vec<_> = pattern!("[<>!=]=|[<>=]").split(line).collect();
            for (at, sign) in pattern!("[<>!=]=|[<>=]").find_iter(line).enumerate() {
                let left = operands[at].rsplit(',').next().unwrap_or_default();
                let right = operands[at + 1].split(',').next().unwrap_or_default();
                if sign.as_str().starts_with('=') {
                    lengths.equate(callee, left, right);
                }
            }
        }
        if trusts_story {
            for [length, value] in in_story(story) {
                let is_open = Side::of(&length, callee)
                    .is_some_and(|side| lengths.equals_of(&side).iter().all(Side::is_length));
                if is_open {
                    lengths.equate(callee, &length, &value);
                }
            }
        }
        // Two values that are equal are a rule like any other.
        lengths.0.retain(|set| set.iter().any(Side::is_length));
        lengths
    }

    /// With `side` itself, unless nothing is said of it.
    pub fn equals_of(&self, side: &Side) -> &[Side] {
        self.0.iter().find(|set| set.contains(side)).map_or(&[], Vec::as_slice)
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        self.0.iter().flatten()
    }

    fn equate(&mut self, callee: Callee, left: &str, right: &str) {
        let (Some(left), Some(right)) = (Side::of(left, callee), Side::of(right, callee)) else {
            return;
        };
        let mut merged = Vec::new();
        for side in [left, right] {
            match self.0.iter().position(|set| set.contains(&side)) {
                // Two lists of 3 have nothing else in common.
                Some(at) if !matches!(side, Side::Number(_)) => merged.extend(self.0.remove(at)),
                _ if merged.contains(&side) => {}
                _ => merged.push(side),
            }
        }
        self.0.push(merged);
    }
}

impl Side {
    fn of(text: &str, callee: Callee) -> Option<Self> {
        let text = text.trim();
        let named =
            |name: &str| parameters(callee).into_iter().find(|it| same_name(name, &it.name));
        if let Some(length) = pattern!(r"^(\w+)((?:\[\w+\])*)\.length$").captures(text) {
            let (parameter, depth) = (named(&length[1])?, length[2].matches('[').count());
            let is_text = *inside(&parameter.kind, depth)? == Kind::Text;
            return Some(Self::Length { argument: parameter.name.clone(), depth, is_text });
        }
        if let Ok(number) = text.parse() {
            return Some(Self::Number(number));
        }
        if pattern!(r"^[A-Za-z]\w*$").is_match(text) {
            return match named(text) {
                Some(parameter) if parameter.kind == Kind::Integer => {
                    Some(Self::Argument(parameter.name.clone()))
                }
                Some(_) => None,
                None => Some(Self::Name(text.into())),
            };
        }
        let is_linear = pattern!(r"^[\w.]+(?: ?[-+*] ?[\w.]+)+$").is_match(text);
        if is_linear { Some(Self::Formula(text.into())) } else { None }
    }

    pub fn is_length(&self) -> bool {
        matches!(self, Self::Length { .. })
    }
}

/// The kind of what is `depth` lists inside a value.
fn inside(kind: &Kind, depth: usize) -> Option<&Kind> {
    match (kind, depth) {
        (_, 0) => Some(kind),
        (Kind::List(item), _) => inside(item, depth - 1),
        _ => None,
    }
}

/// The lengths in "an array nums of length n" and "an m x n matrix grid", each with its value.
fn in_story(story: &str) -> Vec<[String; 2]> {
    let size = r"(\w+(?: ?[-+] ?\d)?)";
    let compile = |parts: &[&str]| {
        contest_statement::sentence::Regex::new(&parts.concat().replace("<size>", size))
    };
    let names_first = compile(&[
        r"\b(?:arrays?|strings?|lists?|matrix|grid|integers),? (\w+)(?:(?:,| and) (\w+))?,? (?:both |each )?(?:of|with) (?:the same |equal )?",
        r"(?:length|size) <size>(?: [x*] <size>)?",
    ]);
    let size_first = compile(&[
        r"(?:\b<size> [x*] <size>|长度(?:都|均)?[为是] ?<size>)",
        r"(?:(?: [\w-]+){0,3} (?:matrix|grid|array|board)|[^,。a-z]{0,24}(?:矩阵|网格图?|数组|字符串|列表)) ?(\w+)(?: ?[和与] ?(\w+))?",
    ]);
    let (Ok(names_first), Ok(size_first)) = (names_first, size_first) else { return Vec::new() };
    let mut found = Vec::new();
    for sentence in story.lines().flat_map(split) {
        // The groups that hold two names, the length, and the length of each row.
        for (wording, groups) in [(&names_first, [1, 2, 3, 3, 4]), (&size_first, [4, 5, 1, 3, 2])] {
            for captures in wording.captures_iter(sentence) {
                let [one, other, length, same, width] =
                    groups.map(|at| captures.get(at).map(|it| it.as_str()));
                for name in one.into_iter().chain(other) {
                    found.extend(length.or(same).map(|it| [format!("{name}.length"), it.into()]));
                    found.extend(width.map(|it| [format!("{name}[i].length"), it.into()]));
                }
            }
        }
    }
    // "Of length at most 5" names no length.
    found.retain(|[_, value]| pattern!(r"^(?:\d+|[a-zA-Z])(?: ?[-+] ?\d)?$").is_match(value));
    found
}
