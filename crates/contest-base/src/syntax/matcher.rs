//! Which rule of a macro a call takes, and which tokens go to which variable.
//!
//! Fragments are not parsed. An `expr`, a `ty` and the like take any tokens up to the next `,`, `;` or
//! `=>`, so a call may seem to fit a rule that the compiler would pass over.

use super::{Kind, Token, Tokens, macros};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

pub const REPETITIONS: &[&str] = &["*", "+", "?"];

/// A `$name:fragment` of a matcher.
#[derive(Clone, Copy)]
pub struct Variable<'m> {
    pub name: &'m Token,
    pub fragment: &'m Token,
}

impl Variable<'_> {
    /// Whether it is the `$t` of a `$($t:tt)*`, in one of `matchers`.
    pub fn is_repeated_tt(self, matchers: &[&[Token]]) -> bool {
        let is_it = |list: &[Token], at| {
            repetition_at(list, at).is_some_and(|repetition| {
                repetition.separator.is_empty()
                    && repetition.body.len() == VARIABLE_LENGTH
                    && repetition.body.iter().any(|token| std::ptr::eq(token, self.name))
            })
        };
        self.fragment.is("tt")
            && matchers.iter().any(|matcher| super::find(matcher, is_it).is_some())
    }
}

/// How many tokens a [`Variable`] is.
pub const VARIABLE_LENGTH: usize = ["$", "name", ":", "fragment"].len();

pub fn variable_at(matcher: &[Token], at: usize) -> Option<Variable<'_>> {
    match matcher.get(at..)? {
        [dollar, name, colon, fragment, ..]
            if dollar.is("$") && name.is_ident() && colon.is(":") =>
        {
            Some(Variable { name, fragment })
        }
        _ => None,
    }
}

/// The variables of a matcher, at any depth.
pub fn variables(matcher: &[Token]) -> Vec<Variable<'_>> {
    let mut found = Vec::new();
    super::walk(matcher, &mut |list, at| found.extend(variable_at(list, at)));
    found
}

/// The variable that `used` names, in the innermost of `matchers` that has it.
pub fn declaration<'m>(used: &Token, matchers: &[&'m [Token]]) -> Option<Variable<'m>> {
    let name = used.text.trim_start_matches('$');
    matchers
        .iter()
        .rev()
        .flat_map(|matcher| variables(matcher))
        .find(|variable| variable.name.is(name))
}

/// The rules of every macro in some texts, by its name.
pub struct Definitions<'t>(FxHashMap<SmolStr, Vec<&'t [Token]>>);

impl<'t> Definitions<'t> {
    pub fn of(texts: impl Iterator<Item = &'t [Token]>) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for tokens in texts {
            macros::each_definition(tokens, |name, rules| {
                by_name.entry(name.name()).or_default().push(rules)
            });
        }
        Self(by_name)
    }

    /// Whether a macro of this name calls one of `others`, apart from itself.
    pub fn passes_on(&self, name: &str, others: &FxHashSet<SmolStr>) -> bool {
        let calls_other = |list: &[Token], at: usize| {
            list.calls_macro(at) && !list[at].is(name) && others.contains(&list[at].name())
        };
        self.0
            .get(name)
            .into_iter()
            .flatten()
            .any(|rules| super::find(rules, calls_other).is_some())
    }

    /// What a call binds in each macro of that name which has a rule for it.
    pub fn bind(&self, name: &str, arguments: &[Token]) -> Vec<Binding<'t>> {
        let candidates = self.0.get(name).into_iter().flatten();
        candidates.filter_map(|rules| bind(rules, arguments)).flatten().collect()
    }
}

#[derive(Clone)]
pub struct Binding<'m> {
    pub variable: Variable<'m>,
    /// A variable of the calling macro is one token here, such as `$x`.
    pub tokens: Vec<Token>,
}

/// The bindings of the first of `rules` that fits `arguments`.
fn bind<'m>(rules: &'m [Token], arguments: &[Token]) -> Option<Vec<Binding<'m>>> {
    let input = flatten(arguments);
    macros::rules(rules).find_map(|rule| whole(&rules[rule.matcher].inner, &input))
}

/// The arguments with each `$x` as one token, and each repetition written out once.
fn flatten(arguments: &[Token]) -> Vec<Token> {
    let mut flat = Vec::new();
    let mut at = 0;
    while let Some(token) = arguments.get(at) {
        if let Some(repetition) = repetition_at(arguments, at) {
            flat.extend(flatten(repetition.body));
            at = repetition.end;
        } else if token.is("$")
            && let Some(name) = arguments.get(at + 1)
        {
            flat.push(Token { text: format_smolstr!("${}", name.text), ..name.clone() });
            at += ["$", "name"].len();
        } else {
            flat.push(Token { inner: flatten(&token.inner), ..token.clone() });
            at += 1;
        }
    }
    flat
}

/// `$(body) separator operator`.
struct Repetition<'t> {
    body: &'t [Token],
    separator: &'t [Token],
    operator: &'t SmolStr,
    end: usize,
}

fn repetition_at(tokens: &[Token], at: usize) -> Option<Repetition<'_>> {
    let [dollar, body, rest @ ..] = &tokens[at..] else { return None };
    if !dollar.is("$") || !body.is("(") {
        return None;
    }
    // A separator may be an operator too, as in `$($x)+*`, or two of our tokens, as `&&` is.
    let is_doubled = rest.at(0).is_any(&["*", "+"])
        && rest.at(1).is_any(&["*", "+"])
        && rest[1].before.is_empty();
    let length = if is_doubled {
        1
    } else {
        rest.iter().take(3).position(|token| token.is_any(REPETITIONS))?
    };
    let end = tokens.len() - rest.len() + length + 1;
    Some(Repetition {
        body: &body.inner,
        separator: &rest[..length],
        operator: &rest[length].text,
        end,
    })
}

/// One way of having matched the start of the input.
#[derive(Clone, Default)]
struct Progress<'m> {
    at: usize,
    bindings: Vec<Binding<'m>>,
}

fn whole<'m>(matcher: &'m [Token], input: &[Token]) -> Option<Vec<Binding<'m>>> {
    let ways = advance(matcher, input, vec![Progress::default()]);
    ways.into_iter().find(|way| way.at == input.len()).map(|way| way.bindings)
}

/// Where each of `ways` can get by matching `matcher`. Of ways to one place, only the first is kept.
fn advance<'m>(
    matcher: &'m [Token],
    input: &[Token],
    mut ways: Vec<Progress<'m>>,
) -> Vec<Progress<'m>> {
    let mut at = 0;
    while at < matcher.len() && !ways.is_empty() {
        let mut next = Vec::new();
        if let Some(repetition) = repetition_at(matcher, at) {
            next = repeat(&repetition, input, ways);
            at = repetition.end;
        } else if let Some(variable) = variable_at(matcher, at) {
            for way in ways {
                for length in lengths(&variable.fragment.text, &input[way.at..]) {
                    let mut longer = Progress { at: way.at + length, ..way.clone() };
                    longer
                        .bindings
                        .push(Binding { variable, tokens: input[way.at..longer.at].to_vec() });
                    add(&mut next, longer);
                }
            }
            at += VARIABLE_LENGTH;
        } else {
            for mut way in ways.into_iter().filter(|way| input.at(way.at).text == matcher[at].text)
            {
                let Some(inner) = whole(&matcher[at].inner, &input[way.at].inner) else { continue };
                way.bindings.extend(inner);
                next.push(Progress { at: way.at + 1, ..way });
            }
            at += 1;
        }
        ways = next;
    }
    ways
}

fn repeat<'m>(
    repetition: &Repetition<'m>,
    input: &[Token],
    start: Vec<Progress<'m>>,
) -> Vec<Progress<'m>> {
    let mut reached = if repetition.operator == "+" { Vec::new() } else { start.clone() };
    let mut fresh = advance(repetition.body, input, start);
    while !fresh.is_empty() {
        fresh.retain(|way| add(&mut reached, way.clone()) && repetition.operator != "?");
        fresh = advance(repetition.body, input, advance(repetition.separator, input, fresh));
    }
    reached
}

/// Returns whether the way leads to a new place.
fn add<'m>(ways: &mut Vec<Progress<'m>>, way: Progress<'m>) -> bool {
    let is_new = ways.iter().all(|known| known.at != way.at);
    if is_new {
        ways.push(way);
    }
    is_new
}

/// How many of the first tokens of `input` a fragment could be.
fn lengths(fragment: &str, input: &[Token]) -> Vec<usize> {
    let first = input.at(0);
    let one_if = |fits: bool| Vec::from_iter((fits || first.text.starts_with('$')).then_some(1));
    match fragment {
        "vis" if first.is("pub") => vec![1 + usize::from(input.at(1).is("("))],
        "vis" => [vec![0], one_if(false)].concat(),
        "tt" => one_if(!input.is_empty()),
        "ident" => one_if(first.is_ident() && !first.is("_")),
        "lifetime" => one_if(first.kind == Kind::Lifetime),
        "block" => one_if(first.is("{")),
        "literal" if first.is("-") && input.at(1).kind == Kind::Literal => vec![2],
        "literal" => one_if(first.kind == Kind::Literal || first.is_any(&["true", "false"])),
        "item" if input.is_empty() => Vec::new(),
        "item" => [one_if(false), vec![super::item::head(input).end]].concat(),
        _ if first.is("@") => Vec::new(),
        _ => {
            // A comma between a type's angle brackets ends nothing.
            let mut depth = 0_usize;
            let goes_on = |token: &&Token| {
                depth = (depth + usize::from(fragment == "ty" && token.is("<")))
                    .saturating_sub(usize::from(token.is(">")));
                depth > 0 || !token.is_any(&[",", ";", "=>"])
            };
            (1..=input.iter().take_while(goes_on).count()).rev().collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::quote;
    use super::*;

    #[test]
    fn arguments_go_to_the_variables_of_the_first_rule_that_fits() {
        let table = [
            ("(_) => {}; ($e:expr) => {}", "_", Some("")),
            ("($a:expr, $p:pat) => {}", "x + 1, _", Some("a=x + 1 p=_")),
            (
                "($($k:ident = [$v:literal]),* $(,)?) => {}",
                "a = [1], b = [-2],",
                Some("k=a v=1 k=b v=-2"),
            ),
            (
                "(@inner $t:ty) => {}; ($t:ty, $n:tt) => {}",
                "Map<u8, u8>, 3",
                Some("t=Map<u8, u8> n=3"),
            ),
            (
                "($v:vis $n:ident $($i:item)*) => {}",
                "a fn f() {} use b;",
                Some("v= n=a i=fn f() {} i=use b;"),
            ),
            ("($($f:literal),+) => {}", "$($outer),*", Some("f=$outer")),
            ("($a:ident) => {}", "1", None),
        ];
        for (rules, arguments, expected) in table {
            let rules = quote(rules);
            let show =
                |found: &Binding| format!("{}={}", found.variable.name.text, found.tokens.text());
            let bound = bind(&rules, &quote(arguments))
                .map(|all| Vec::from_iter(all.iter().map(show)).join(" "));
            assert_eq!(bound.as_deref(), expected, "{arguments}");
        }
    }
}
