//! The classes, functions and types that a solution's code declares.

use anyhow::{Result, anyhow};
use serde_json::Value;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{
    FnArg, GenericArgument, ImplItem, ImplItemFn, Item, Pat, PathArguments, ReturnType, Type,
};

/// A type, as far as case text cares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Unit,
    Integer,
    Float,
    Bool,
    Char,
    Text,
    List(Box<Kind>),
    Linked,
    Tree,
    Nested,
    /// One that the driver cannot read or show, such as a type of the site's API.
    Other,
}

/// The functions of one `impl` block.
#[derive(Debug)]
pub struct Class {
    pub name: String,
    pub functions: Vec<Function>,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub is_public: bool,
    pub is_unsafe: bool,
    /// It takes `self`.
    pub is_method: bool,
    pub parameters: Vec<Parameter>,
    pub result: Kind,
    /// Everything from `pub fn` up to the body.
    pub header: String,
    /// Where the body is in the code, with its braces.
    pub body: Range<usize>,
    pub is_empty: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    /// The type as written, without any `&` or `&mut` before it.
    pub written: String,
    pub is_reference: bool,
}

/// Parses `code`, with the limits on nesting that keep a parser's stack safe.
pub fn parse(code: &str) -> Result<syn::File> {
    contest_base::syntax::lex::parse_file(code).map_err(|cause| anyhow!(cause))
}

/// The text in `code` that a part of its syntax tree came from.
pub fn source<'a>(code: &'a str, node: &dyn Spanned) -> &'a str {
    &code[node.span().byte_range()]
}

/// The `impl` blocks that are not of a trait. `file` is the syntax tree of `code`.
pub fn classes(code: &str, file: &syn::File) -> Vec<Class> {
    let class = |item: &Item| {
        let Item::Impl(block) = item else { return None };
        let functions = block.items.iter().filter_map(|item| match item {
            ImplItem::Fn(function) => Some(Function::of(code, function)),
            _ => None,
        });
        let name = source(code, &block.self_ty).into();
        block.trait_.is_none().then(|| Class { name, functions: functions.collect() })
    };
    file.items.iter().filter_map(class).collect()
}

/// Whether `getMin` on a page means `get_min` in Rust.
pub fn same_name(on_page: &str, in_rust: &str) -> bool {
    let plain = |name: &str| name.trim_start_matches("r#").replace('_', "").to_lowercase();
    plain(on_page) == plain(in_rust)
}

/// `get_min` as the site's cases have it: `getMin`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    words.next().unwrap_or_default().to_owned() + &words.map(capitalised).collect::<String>()
}

impl Class {
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| same_name(name, &function.name))
    }

    pub fn methods(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| function.is_method)
    }
}

impl Function {
    fn of(code: &str, function: &ImplItemFn) -> Self {
        let signature = &function.sig;
        let parameter = |(index, input): (usize, &FnArg)| {
            let FnArg::Typed(typed) = input else { return None };
            let name = match &*typed.pat {
                Pat::Ident(binding) => binding.ident.to_string(),
                _ => format!("argument{index}"),
            };
            let (owned, is_reference) = match &*typed.ty {
                Type::Reference(reference) => (&*reference.elem, true),
                plain => (plain, false),
            };
            let written = source(code, owned).into();
            Some(Parameter { name, kind: Kind::of(owned), written, is_reference })
        };
        let is_public = matches!(function.vis, syn::Visibility::Public(_));
        Self {
            name: signature.ident.to_string(),
            is_public,
            is_unsafe: signature.unsafety.is_some(),
            is_method: signature.receiver().is_some(),
            parameters: signature.inputs.iter().enumerate().filter_map(parameter).collect(),
            result: match &signature.output {
                ReturnType::Default => Kind::Unit,
                ReturnType::Type(_, result) => Kind::of(result),
            },
            header: format!("{}{}", if is_public { "pub " } else { "" }, source(code, signature)),
            body: function.block.span().byte_range(),
            is_empty: function.block.stmts.is_empty(),
        }
    }

    /// The call as the driver takes it, such as `rotate(&mut nums, k)`.
    pub fn call(&self) -> String {
        let arguments: Vec<_> = self.parameters.iter().map(|it| it.passed(&it.name)).collect();
        format!("{}({})", self.name, arguments.join(", "))
    }
}

impl Parameter {
    /// The expression that passes `value` for this parameter.
    pub fn passed(&self, value: &str) -> String {
        format!("{}{value}", if self.is_reference { "&mut " } else { "" })
    }
}

impl Kind {
    pub fn of(written: &Type) -> Self {
        let last = match written {
            Type::Path(path) => path.path.segments.last(),
            Type::Tuple(tuple) if tuple.elems.is_empty() => return Self::Unit,
            _ => None,
        };
        let Some(last) = last else { return Self::Other };
        let inner = match &last.arguments {
            PathArguments::AngleBracketed(list) => match list.args.first() {
                Some(GenericArgument::Type(inner)) => Self::of(inner),
                _ => Self::Other,
            },
            _ => Self::Other,
        };
        match last.ident.to_string().as_str() {
            "i8" | "i16" | "i32" | "i64" | "i128" | "isize" => Self::Integer,
            "u8" | "u16" | "u32" | "u64" | "u128" | "usize" => Self::Integer,
            "f32" | "f64" => Self::Float,
            "bool" => Self::Bool,
            "char" => Self::Char,
            "String" => Self::Text,
            "ListNode" => Self::Linked,
            "TreeNode" => Self::Tree,
            "NestedInteger" => Self::Nested,
            "Vec" if inner != Self::Other => Self::List(inner.into()),
            "Option" | "Box" | "Rc" | "RefCell" if matches!(inner, Self::Linked | Self::Tree) => {
                inner
            }
            _ => Self::Other,
        }
    }

    /// How many levels of lists a value has.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(item) => 1 + item.depth(),
            Self::Linked => 1,
            _ => 0,
        }
    }

    pub fn has_floats(&self) -> bool {
        matches!(self, Self::Float) || matches!(self, Self::List(item) if item.has_floats())
    }

    /// Whether `value` is of this kind in case text.
    pub fn holds(&self, value: &Value) -> bool {
        let is_integer = |value: &Value| value.is_i64() || value.is_u64();
        let is_list_of = |holds: &dyn Fn(&Value) -> bool| {
            value.as_array().is_some_and(|items| items.iter().all(holds))
        };
        let is_node = |value: &Value| value.is_null() || is_integer(value);
        match self {
            Self::Unit => value.is_null(),
            Self::Integer => is_integer(value),
            Self::Float => value.is_number(),
            Self::Bool => value.is_boolean(),
            Self::Char => value.as_str().is_some_and(|text| text.chars().count() == 1),
            Self::Text => value.is_string(),
            Self::List(item) => is_list_of(&|value| item.holds(value)),
            Self::Linked => is_list_of(&is_integer),
            Self::Tree => is_node(value) || is_list_of(&is_node),
            Self::Nested => is_integer(value) || is_list_of(&|value| self.holds(value)),
            Self::Other => false,
        }
    }
}
