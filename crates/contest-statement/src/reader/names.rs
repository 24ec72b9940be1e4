//! The Rust names of what is read, and lengths written with them.

use crate::notation::{Expr, Op};

#[derive(Clone, Default)]
pub(super) struct Names {
    /// Every variable of the format.
    all: Vec<String>,
    taken: Vec<String>,
    /// Where the variables and indices that are in sight can be found, the innermost last.
    held: Vec<Held>,
}

#[derive(Clone)]
pub(super) struct Held {
    /// As the statement writes it.
    pub written: String,
    pub name: String,
    /// For an array, the subscript of its first item.
    pub first: Option<Expr>,
    /// For an array of tuples, which field it is.
    pub field: Option<usize>,
}

impl Names {
    pub fn new(all: Vec<String>) -> Self {
        Self { all, ..Self::default() }
    }

    /// A new name for variables that are read together: `ab` for `A` and `B`. If a statement has
    /// both `M` and `m`, the first is `big_m`.
    pub fn fresh(&mut self, written: &[&str]) -> String {
        let plain = |name: &str| {
            let (stem, label) = name.split_once('_').unwrap_or((name, ""));
            let joint = if label.contains(char::is_uppercase) || stem.len() > 1 && !label.is_empty()
            {
                "_"
            } else {
                ""
            };
            let name = format!("{stem}{joint}{label}").to_lowercase().replace('\'', "2");
            name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "")
        };
        let parts = written.iter().map(|name| {
            let lower = name.to_lowercase();
            let is_big = lower != *name && self.all.contains(&lower) && written.len() == 1;
            format!("{}{}", if is_big { "big_" } else { "" }, plain(name))
        });
        let parts: Vec<_> = parts.collect();
        let is_another =
            |name: &String| parts.len() > 1 && self.all.iter().any(|it| plain(it) == *name);
        let is_free = |name: &String| {
            !self.taken.contains(name)
                && !is_another(name)
                && name != "gen"
                && syn::parse_str::<syn::Ident>(name).is_ok()
        };
        let numbered = (2..).map(|number| format!("{}_{number}", parts.concat()));
        let name = [parts.concat(), parts.join("_")].into_iter().chain(numbered).find(is_free);
        let name = name.expect("there is no end of numbers");
        self.taken.push(name.clone());
        name
    }

    /// A new name for one value.
    pub fn declare(&mut self, written: &str) -> String {
        let name = self.fresh(&[written]);
        self.hold(Held { written: written.into(), name: name.clone(), first: None, field: None });
        name
    }

    /// A name for a loop's index: the statement's own, or else the next of the usual ones.
    pub fn declare_index(&mut self, written: &str) -> String {
        let is_free = |name: &&str| {
            !self.taken.iter().any(|it| it == name)
                && !self.all.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let name =
            self.fresh(&[[written, "i", "j", "k"].into_iter().find(is_free).unwrap_or("index")]);
        self.hold(Held { written: written.into(), name: name.clone(), first: None, field: None });
        name
    }

    pub fn hold(&mut self, held: Held) {
        self.held.push(held);
    }

    /// `None` if the expression needs something that is not in sight.
    pub fn code(&self, expr: &Expr) -> Option<String> {
        self.operand(&expr.simplified(), 0)
    }

    /// Puts parentheses around what binds less than `least`.
    fn operand(&self, expr: &Expr, least: u8) -> Option<String> {
        let (level, code) = match (expr, expr.parts()) {
            (Expr::Number(number), _) => return Some(usize::try_from(*number).ok()?.to_string()),
            (Expr::Name(written, subscripts), _) => return self.place(written, subscripts),
            (Expr::Apply(Op::Floor, _), [inner]) => return self.operand(inner, least),
            (Expr::Apply(Op::Size, _), [text]) => (4, format!("{}.len()", self.operand(text, 4)?)),
            (Expr::Apply(op, _), [left, right]) => {
                let infix = |level, sign| {
                    Some((
                        level,
                        format!(
                            "{} {sign} {}",
                            self.operand(left, level)?,
                            self.operand(right, level + 1)?
                        ),
                    ))
                };
                match (op, left, right) {
                    (Op::Add, ..) => infix(1, "+")?,
                    (Op::Subtract, ..) => infix(1, "-")?,
                    (Op::Multiply, ..) => infix(2, "*")?,
                    (Op::Divide, ..) => infix(2, "/")?,
                    (Op::Power, Expr::Number(2), _) => {
                        (0, format!("1 << {}", self.operand(right, 3)?))
                    }
                    (Op::Power, _, Expr::Number(2)) => {
                        (2, format!("{0} * {0}", self.operand(left, 3)?))
                    }
                    (Op::Power, ..) => (
                        4,
                        format!(
                            "usize::pow({}, {} as u32)",
                            self.code(left)?,
                            self.operand(right, 3)?
                        ),
                    ),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(if level < least { format!("({code})") } else { code })
    }

    fn place(&self, written: &str, subscripts: &[Expr]) -> Option<String> {
        let held = self.held.iter().rfind(|held| held.written == written)?;
        let Some(first) = &held.first else { return Some(held.name.clone()) };
        let [subscript] = subscripts else { return None };
        let at = self.code(&Op::Subtract.of([subscript.clone(), first.clone()]))?;
        let field = held.field.map(|field| format!(".{field}")).unwrap_or_default();
        Some(format!("{}[{at}]{field}", held.name))
    }
}
