//! A `use` tree as a flat list of what it imports.

use super::{Token, Tokens};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// As written. A leading `::` is an empty segment, and a glob ends in `*`.
    pub segments: Vec<SmolStr>,
    pub alias: Option<SmolStr>,
}

impl Leaf {
    pub fn is_glob(&self) -> bool {
        self.segments.last().is_some_and(|last| last == "*")
    }

    /// Whether it is `path::{self}`, which imports from the type namespace only.
    pub fn is_self(&self) -> bool {
        self.segments.len() > 1 && self.segments.last().is_some_and(|last| last == "self")
    }

    /// What it imports or globs from, without any `r#`.
    pub fn path(&self) -> Vec<SmolStr> {
        let length = self.segments.len() - usize::from(self.is_glob() || self.is_self());
        self.segments[..length].iter().map(|segment| plain(segment)).collect()
    }

    /// The name that it binds, which is `*` for a glob.
    pub fn name(&self) -> SmolStr {
        plain(self.written_name())
    }

    fn written_name(&self) -> &SmolStr {
        self.alias
            .as_ref()
            .unwrap_or(&self.segments[self.segments.len() - 1 - usize::from(self.is_self())])
    }

    /// Replaces the first `count` segments, and keeps the name that it binds.
    pub fn replace_start(&mut self, count: usize, start: &str) {
        let name = self.written_name().clone();
        self.segments.splice(..count, start.split("::").map(SmolStr::new));
        if self.name() != plain(&name) {
            self.alias = Some(name);
        }
    }
}

fn plain(name: &str) -> SmolStr {
    name.trim_start_matches("r#").into()
}

/// Reads what is between `use` and `;`. `None` if a macro's variables make that impossible.
pub fn parse(tokens: &[Token]) -> Option<Vec<Leaf>> {
    let mut leaves = Vec::new();
    collect(tokens, Vec::new(), &mut leaves)?;
    Some(leaves)
}

fn collect(tokens: &[Token], mut segments: Vec<SmolStr>, leaves: &mut Vec<Leaf>) -> Option<()> {
    let mut at = 0;
    if tokens.at(0).is("::") {
        segments.push(SmolStr::default());
        at += 1;
    }
    loop {
        let token = tokens.get(at)?;
        if token.is("{") {
            let mut branches = token.inner.parts();
            return branches.try_for_each(|branch| collect(branch, segments.clone(), leaves));
        }
        if !token.is_ident() && !token.is("*") {
            return None;
        }
        segments.push(token.text.clone());
        let alias = match &tokens[at + 1..] {
            [] => None,
            [keyword, alias] if keyword.is("as") => Some(alias.text.clone()),
            [separator, ..] if separator.is("::") => {
                at += 2;
                continue;
            }
            _ => return None,
        };
        leaves.push(Leaf { segments, alias });
        return Some(());
    }
}

/// The text between `use` and `;`, with shared starts written once.
pub fn render(leaves: &[&Leaf]) -> String {
    branch(leaves, 0)
}

fn branch(leaves: &[&Leaf], depth: usize) -> String {
    let mut parts = Vec::new();
    let mut needs_braces = false;
    let continues = |leaf: &Leaf| leaf.segments.len() > depth + 1;
    for group in leaves
        .chunk_by(|a, b| continues(a) && continues(b) && a.segments[depth] == b.segments[depth])
    {
        let (first, segment) = (group[0], &group[0].segments[depth]);
        parts.push(if continues(first) {
            format!("{segment}::{}", branch(group, depth + 1))
        } else {
            needs_braces |= segment == "self";
            first
                .alias
                .as_ref()
                .map_or_else(|| segment.to_string(), |alias| format!("{segment} as {alias}"))
        });
    }
    if parts.len() == 1 && !needs_braces {
        parts.concat()
    } else {
        format!("{{{}}}", parts.join(", "))
    }
}
