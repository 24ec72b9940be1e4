//! Reads what a page says of the site's API. The starter code's comments declare it in loose Rust:
//!
//! ```text
//! // isBadVersion(version:i32)-> bool;
//!  * unsafe fn guess(num: i32) -> i32 {}
//!  * impl Master { fn guess(word:String)->int; };
//! ```
//!
//! Where they do not, the statement's `bool knows(a, b)` or plain `knows(a, b)` has to do.

use crate::leetcode::code::separate;
use contest_statement::leetcode::signature::{self, Class, Function, Kind};
use regex_lite::{Captures, Regex};

/// The capitalised names in a signature that are not the site's API.
const KNOWN_TYPES: &[&str] = &[
    "Self",
    "String",
    "Vec",
    "Option",
    "Box",
    "Rc",
    "RefCell",
    "ListNode",
    "TreeNode",
    "NestedInteger",
];
/// What a statement writes like a call, but does not offer.
const NOTATION: &[&str] =
    &["O", "o", "log", "min", "max", "abs", "sum", "len", "gcd", "lcm", "sqrt"];

const SIGNATURE: &str = r"\b(?:struct|impl) +(?<owner>\w+)|(?<unsafe>unsafe )?(?<fn>fn +)?(?<name>(?:r#)?\w+) *\((?<parameters>[^()]*)\)(?: *-> *(?<result>[^{;\n]+))?";
const MENTION: &str = r"(?:\b(?<result>bool|boolean|int|long|double|string|void) +)?\b(?<name>[A-Za-z_]\w*)\((?<parameters>[\w ,:<>\[\]]*)\)";
/// `The API probe is defined for you`, or `The probe API is`.
const ANNOUNCED: &str = r"API +(\w+)(?:\(\))? is|(\w+)(?:\(\))? API is";
const NUMBER_WORDS: &str = r"(?i)\b(number|count|integer|how (many|much)|-?[01])\b|数量|个数|整数";
const PREDICATE_NAME: &str = r"^(is|has|can|knows|contains|exists)([A-Z_]|$)";
const PREDICATE_WORDS: &str = r"(?i)\b(true|false|whether|bool|boolean)\b|是否";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A free function.
    Nobody,
    Type(String),
}

#[derive(Debug)]
pub struct Declared {
    pub owner: Owner,
    pub name: String,
    pub parameters: Vec<Typed>,
    pub result: Option<String>,
    is_unsafe: bool,
}

#[derive(Debug)]
pub struct Typed {
    pub name: String,
    pub written: String,
}

impl Declared {
    /// The signature in Rust.
    pub fn header(&self) -> String {
        let receiver = (self.owner != Owner::Nobody).then(|| "&self".to_owned());
        let typed = self.parameters.iter().map(|it| format!("{}: {}", it.name, it.written));
        let parameters: Vec<_> = receiver.into_iter().chain(typed).collect();
        let result = self.result.as_ref().map(|it| format!(" -> {it}")).unwrap_or_default();
        let qualifier = if self.is_unsafe { "unsafe " } else { "" };
        format!("{qualifier}fn {}({}){result}", self.name, parameters.join(", "))
    }

    /// `found` is a match of [`SIGNATURE`] or [`MENTION`].
    fn of(found: &Captures, owner: &Owner) -> Option<Self> {
        let parameters = found["parameters"].split(',').map(str::trim);
        let parameters = parameters.filter(|text| !text.is_empty() && !text.ends_with("self"));
        let function = Self {
            owner: owner.clone(),
            name: found["name"].into(),
            parameters: parameters.map(Typed::of).collect(),
            result: found.name("result").map(|it| rust_type(it.as_str())).filter(|it| it != "()"),
            is_unsafe: found.name("unsafe").is_some(),
        };
        let code = format!("impl Site {{ {} {{}} }}", function.header());
        let is_named = |it: &Typed| it.name.starts_with(|c: char| !c.is_ascii_digit());
        let is_rust = function.parameters.iter().all(is_named) && signature::parse(&code).is_ok();
        is_rust.then_some(function)
    }
}

impl Typed {
    /// From `day: i32`, `int day` or `day`.
    fn of(text: &str) -> Self {
        let in_c = || text.rsplit_once(' ').map(|(written, name)| (name, written));
        let (name, written) = text.split_once(':').or_else(in_c).unwrap_or((text, "i32"));
        Self { name: name.trim().into(), written: rust_type(written) }
    }
}

/// The site's comments borrow types from its other languages.
fn rust_type(written: &str) -> String {
    let written = written.trim();
    if let Some(item) = written.strip_suffix("[]") {
        return format!("Vec<{}>", rust_type(item.trim_end_matches("[]")));
    }
    match written {
        "int" => "i32",
        "long" | "long long" => "i64",
        "double" => "f64",
        "boolean" => "bool",
        "string" => "String",
        "void" => "()",
        rust => rust,
    }
    .into()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

pub fn announce_an_api(comments: &str) -> bool {
    comments.contains("API") || comments.contains("defined for you")
}

/// The names of the site's own types in the signatures of `class`.
pub fn types(class: &Class) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for function in &class.functions {
        let is_other = function.result == Kind::Other
            || function.parameters.iter().any(|parameter| parameter.kind == Kind::Other);
        let signature = function.header.split_once('(').map_or("", |(_, rest)| rest);
        for word in signature.split(|c: char| !c.is_alphanumeric() && c != '_') {
            let is_new = word != class.name && !names.iter().any(|name| name == word);
            let is_sites = word.starts_with(char::is_uppercase) && !KNOWN_TYPES.contains(&word);
            if is_other && is_sites && is_new {
                names.push(word.into());
            }
        }
    }
    names
}

/// The code of the type `name`, if the comments give it with its fields.
pub fn definition(comments: &str, name: &str) -> Option<String> {
    let code = separate(comments).code;
    let file = signature::parse(&code).ok()?;
    let is_struct = |item: &syn::Item| matches!(item, syn::Item::Struct(it) if it.ident == name && !it.fields.is_empty());
    let is_impl = |item: &syn::Item| matches!(item, syn::Item::Impl(it) if signature::source(&code, &it.self_ty) == name);
    let own = file.items.iter().filter(|item| is_struct(item) || is_impl(item));
    let parts: Vec<_> = own.map(|item| signature::source(&code, item)).collect();
    file.items.iter().any(is_struct).then(|| parts.join("\n\n"))
}

/// The API's functions. One that is not declared within a type belongs to `usual_owner`.
/// `entry` is the solution's function.
pub fn functions(
    page: &str,
    comments: &str,
    usual_owner: &Owner,
    entry: &Function,
) -> Vec<Declared> {
    let mut functions = in_comments(comments, usual_owner);
    functions.retain(
        |it| !matches!(&it.owner, Owner::Type(name) if KNOWN_TYPES.contains(&name.as_str())),
    );
    if functions.is_empty() {
        functions = mentioned(page, comments, usual_owner, entry);
    }
    let mut distinct: Vec<Declared> = Vec::new();
    for function in functions {
        if distinct.iter().all(|it| it.name != function.name || it.owner != function.owner) {
            distinct.push(function);
        }
    }
    distinct
}

fn in_comments(comments: &str, usual_owner: &Owner) -> Vec<Declared> {
    let mut owner = usual_owner.clone();
    let mut functions = Vec::new();
    for found in regex(SIGNATURE).captures_iter(comments) {
        if let Some(name) = found.name("owner") {
            owner = Owner::Type(name.as_str().into());
        } else if found.name("fn").or(found.name("result")).is_some() {
            functions.extend(Declared::of(&found, &owner));
        }
    }
    functions
}

/// Functions that the page writes as calls. If the comments name some of them, only those count.
fn mentioned(page: &str, comments: &str, owner: &Owner, entry: &Function) -> Vec<Declared> {
    let announced: Vec<_> = regex(ANNOUNCED)
        .captures_iter(comments)
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
        .filter(|name| !name.eq_ignore_ascii_case("the"))
        .collect();
    // A function that is announced and never shown most likely takes one number.
    let assumed: String = announced.iter().map(|name| format!("\n{name}(value)")).collect();
    let page = page.replace(['`', '*'], "") + &assumed;

    let [predicate_name, predicate_words, number_words] =
        [PREDICATE_NAME, PREDICATE_WORDS, NUMBER_WORDS].map(regex);
    let seeks_boundary = entry.name.starts_with("first") || entry.name.starts_with("last");
    let function = |found: Captures| {
        let mut function = Declared::of(&found, owner)?;
        if found.name("result").is_none() {
            let after = page[found.get(0)?.end()..].split(['.', '。', '(', '\n']).next()?;
            let is_predicate = predicate_name.is_match(&function.name)
                || predicate_words.is_match(after)
                || seeks_boundary && !number_words.is_match(after);
            function.result = Some(if is_predicate { "bool" } else { "i32" }.into());
        }
        let name = function.name.as_str();
        let is_offered =
            announced.is_empty() && !NOTATION.contains(&name) || announced.contains(&name);
        is_offered.then_some(function)
    };
    regex(MENTION).captures_iter(&page).filter_map(function).collect()
}
