//! What a solution's driver line calls, and with which inputs.

use super::signature::{self, Class, Kind, Parameter};
use syn::Item;

const DRIVER: &str = "leetcode_driver";

pub struct Driven {
    /// With only those functions that the driver calls.
    pub class: Class,
    pub has_struct: bool,
    /// The lines that call the driver.
    pub driver: String,
    /// The lines of a case. `None` for a design class, whose case is a list of calls.
    pub inputs: Option<Vec<Parameter>>,
}

impl Driven {
    /// `None` if `code` does not call the driver.
    pub fn read(code: &str) -> Option<Self> {
        let file = signature::parse(code).ok()?;
        let calls = file.items.iter().filter_map(|item| match item {
            Item::Macro(call) if signature::source(code, &call.mac.path).starts_with(DRIVER) => {
                Some(call)
            }
            _ => None,
        });
        let main =
            calls.clone().find(|call| signature::source(code, &call.mac.path).ends_with("main"))?;
        let called = signature::source(code, &main.mac.tokens);
        let is_called = |name: &str| {
            called
                .split(|c: char| !c.is_alphanumeric() && !"_#".contains(c))
                .any(|word| word == name)
        };

        let mut classes =
            signature::classes(code, &file).into_iter().filter(|it| is_called(&it.name));
        let mut class = classes.next()?;
        let name = class.name.clone();
        class.functions.extend(classes.filter(|it| it.name == name).flat_map(|it| it.functions));
        class.functions.retain(|function| is_called(&function.name));
        let first = class.function("new").or(class.functions.first())?;
        let inputs = match syn::parse2::<syn::ExprClosure>(main.mac.tokens.clone()) {
            Ok(closure) => Some(closure.inputs.iter().map(|it| input(code, it, &class)).collect()),
            Err(_) if first.name == "new" => None,
            Err(_) => Some(first.parameters.clone()),
        };
        let lines: Vec<_> = calls.map(|call| signature::source(code, call)).collect();
        Some(Self {
            has_struct: file
                .items
                .iter()
                .any(|it| matches!(it, Item::Struct(it) if it.ident == name)),
            driver: lines.join("\n\n"),
            class,
            inputs,
        })
    }
}

/// A parameter of the driver's closure. It has the type of its namesake in `class`, if there is one.
fn input(code: &str, pattern: &syn::Pat, class: &Class) -> Parameter {
    let (name, kind, written) = match pattern {
        syn::Pat::Type(typed) => {
            (&*typed.pat, Kind::of(&typed.ty), signature::source(code, &typed.ty))
        }
        plain => (plain, Kind::Integer, "i32"),
    };
    let name = signature::source(code, name);
    let mut parameters = class.functions.iter().flat_map(|function| &function.parameters);
    let namesake = parameters.find(|it| it.name == name && it.kind != Kind::Other).cloned();
    namesake.unwrap_or(Parameter {
        name: name.into(),
        kind,
        written: written.into(),
        is_reference: false,
    })
}
