//! proconio's two attributes, written out as plain Rust.
//!
//! ```text
//! #[derive_readable]              struct Edge { to: <Usize1 as Readable>::Output }
//! struct Edge { to: Usize1 }      impl Readable for Edge { .. }
//! ```

use contest_base::syntax::item::{self, Attribute, ItemKind, OUTER_ATTRIBUTE};
use contest_base::syntax::{Token, Tokens, quote, quote_at};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

/// What `#[fastout]` puts at the start of a function.
const BUFFERED_PRINTS: [&str; 4] = [
    "let __stdout = ::std::io::stdout();",
    "let mut __stdout = ::std::io::BufWriter::new(__stdout.lock());",
    "#[allow(unused_macros)] macro_rules! print { ($($t:tt)*) => { ::std::io::Write::write_fmt(&mut __stdout, format_args!($($t)*)).unwrap() } }",
    "#[allow(unused_macros)] macro_rules! println { () => { print!(\"\\n\") }; ($($t:tt)*) => { print!(\"{}\\n\", format_args!($($t)*)) } }",
];

/// One of the supported attributes, as it is used.
struct Use {
    name: SmolStr,
    /// The predicates of the `cfg_attr`s around it, which are left for the judge to decide.
    predicates: Vec<String>,
}

impl Use {
    fn is(&self, name: &str, kind: ItemKind, item: &[Token]) -> bool {
        self.name == name && item::head(item).kind == kind
    }

    fn condition(&self) -> Option<String> {
        (!self.predicates.is_empty()).then(|| format!("all({})", self.predicates.join(", ")))
    }
}

/// Replaces `#[fastout]` and `#[derive_readable]`, known by the names in `aliases`.
pub fn expand(tokens: &mut Vec<Token>, aliases: &FxHashMap<SmolStr, SmolStr>) {
    let mut at = 0;
    while at < tokens.len() {
        let attribute = Attribute { start: at };
        let mut contents =
            tokens.spells(at, OUTER_ATTRIBUTE).then(|| tokens[attribute.brackets()].inner.clone());
        let found = contents.as_mut().and_then(|contents| take_use(contents, aliases));
        let (write_out, found): (fn(_, Option<&str>) -> _, _) = match found {
            Some(found) if found.is("fastout", ItemKind::Function, &tokens[at..]) => {
                (fastout, found)
            }
            Some(found) if found.is("derive_readable", ItemKind::Type, &tokens[at..]) => {
                (readable, found)
            }
            _ => {
                expand(&mut tokens[at].inner, aliases);
                at += 1;
                continue;
            }
        };
        let start = item::start(tokens, at);
        match contents.filter(|rest| !rest.is_empty()) {
            Some(rest) => tokens[attribute.brackets()].inner = rest,
            None => attribute.remove(tokens),
        }
        let end = start + item::head(&tokens[start..]).end;
        let new = write_out(tokens[start..end].to_vec(), found.condition().as_deref());
        tokens.splice(start..end, new);
        at = start;
    }
}

/// Takes a supported attribute out of an attribute's contents, which may leave nothing.
fn take_use(contents: &mut Vec<Token>, aliases: &FxHashMap<SmolStr, SmolStr>) -> Option<Use> {
    if let [name, arguments] = &mut contents[..]
        && name.is("cfg_attr")
    {
        let mut parts: Vec<_> = arguments.inner.parts().map(<[Token]>::to_vec).collect();
        let (predicate, wrapped) = parts.split_first_mut()?;
        let mut found = wrapped.iter_mut().find_map(|part| take_use(part, aliases))?;
        found.predicates.push(predicate.text());
        parts.retain(|part| !part.is_empty());
        arguments.inner = parts.join(&quote(",")[0]);
        if parts.len() == 1 {
            contents.clear();
        }
        return Some(found);
    }
    let path = match &contents[..] {
        [path @ .., arguments] if arguments.is_group() && arguments.inner.is_empty() => path,
        path => path,
    };
    let is_path = path.iter().all(|token| token.is_ident() || token.is_any(&["::", "$"]));
    if !is_path {
        return None;
    }
    let name = aliases.get(&path.last_token().text)?.clone();
    contents.clear();
    Some(Use { name, predicates: Vec::new() })
}

fn fastout(mut function: Vec<Token>, condition: Option<&str>) -> Vec<Token> {
    let guard = condition.map(|condition| format!("#[cfg({condition})] ")).unwrap_or_default();
    let statements = BUFFERED_PRINTS.map(|statement| format!("\n    {guard}{statement}"));
    if let Some(body) = function.last_mut() {
        let at = item::inner_attributes(&body.inner);
        body.inner.splice(at..at, quote(&statements.concat()));
    }
    function
}

/// The fields' types change, so under a condition the type is written both ways.
fn readable(plain: Vec<Token>, condition: Option<&str>) -> Vec<Token> {
    let under = |predicate: String, item: &[Token]| {
        [&quote(&format!("\n#[cfg({predicate})] ")), item].concat()
    };
    let mut changed =
        condition.map_or_else(|| plain.clone(), |condition| under(condition.into(), &plain));
    let keyword = item::head(&changed).keyword;
    let mut reader = derive_readable(&mut changed[keyword..]);
    if item::has_attribute(&changed, "cfg") {
        reader = item::under_conditions(&reader, &changed);
    }
    let otherwise = condition.map(|condition| under(format!("not({condition})"), &plain));
    [changed, reader, otherwise.unwrap_or_default()].concat()
}

/// Gives each field the type that reading it yields, and returns the impl that reads them in order.
fn derive_readable(definition: &mut [Token]) -> Vec<Token> {
    const READABLE: &str = "::proconio::source::Readable";
    let name = definition[1].clone();
    let mut values = String::new();
    if let Some(body) = definition.iter_mut().find(|token| token.is_group()) {
        let mut depth = 0_i32;
        let ends_field = |token: &Token| {
            depth += i32::from(token.is("<")) - i32::from(token.is(">"));
            depth == 0 && token.is(",")
        };
        let mut fields = Vec::new();
        for (number, field) in body.inner.split_inclusive(ends_field).enumerate() {
            let mut start = item::outer_attributes(field);
            if field.at(start).is("pub") {
                start += 1 + usize::from(
                    field.at(start + 1).inner.at(0).is_any(&["crate", "super", "self", "in"]),
                );
            }
            let mut label = number.to_string();
            if body.is("{") {
                label = field.at(start).text.to_string();
                start += 2;
            }
            let end = field.len() - usize::from(field.back(field.len(), 1).is(","));
            let Some(kind) = field.get(start..end).map(Tokens::text) else { continue };
            values += &format!("\n            {label}: <{kind} as {READABLE}>::read(_source),");
            let output = quote_at(&format!("<{kind} as {READABLE}>::Output"), field.at(start));
            fields.extend([&field[..start], &output, &field[end..]].concat());
        }
        body.inner = fields;
    }
    let text = format!(
        "impl {READABLE} for {0} {{\n    type Output = {0};\n    \
         fn read<R: ::std::io::BufRead, S: ::proconio::source::Source<R>>(_source: &mut S) -> {0} {{\n        \
         {0} {{{values}\n        }}\n    }}\n}}",
        name.text
    );
    quote_at(&text, &Token { before: "\n".into(), ..name })
}
