//! Finds out whether a problem has an API, and what that is made of.

use super::declared::{self, Declared, Owner};
use crate::leetcode::code;
use crate::leetcode::starter::Starter;
use contest_statement::leetcode::code::block;
use contest_statement::leetcode::signature::Kind;
use contest_statement::leetcode::values::Argument;

/// What the site declares for a problem.
pub struct Api {
    pub functions: Vec<Declared>,
    /// The names of its types.
    pub types: Vec<String>,
    /// The code of those types that the page defines in full.
    definitions: Vec<String>,
}

impl Api {
    /// `None` if the problem uses nothing of the site's but what the driver declares.
    /// `examples` has the arguments of each example that could be read.
    pub fn find(starter: &Starter, page: &str, examples: &[Vec<Argument>]) -> Option<Self> {
        let types = declared::types(&starter.class);
        let entry = starter.entry();
        let calls_self = entry.is_method && !starter.declares_class();
        let has_other_types = starter.class.functions.iter().any(|function| {
            function.parameters.iter().any(|parameter| parameter.kind == Kind::Other)
        });
        let comments = code::comments(page);
        let needs_site = calls_self || entry.is_unsafe || has_other_types || !types.is_empty();
        let hides_values = starter.constructor().is_none()
            && !examples.is_empty()
            && examples.iter().all(|arguments| arguments.len() > entry.parameters.len());
        if !needs_site && !hides_values && !declared::announce_an_api(&comments) {
            return None;
        }
        let usual_owner = match types.first() {
            _ if calls_self => Owner::Type(starter.class.name.clone()),
            Some(name) => Owner::Type(name.clone()),
            None => Owner::Nobody,
        };
        let (mut definitions, mut bare_types) = (Vec::new(), Vec::new());
        for name in types {
            match declared::definition(&comments, &name) {
                Some(code) => definitions.push(code),
                None => bare_types.push(name),
            }
        }
        if !starter.declares_class() {
            bare_types.push(starter.class.name.clone());
        }
        let mut functions = declared::functions(page, &comments, &usual_owner, entry);
        functions.retain(|function| match &function.owner {
            Owner::Nobody => starter.class.function(&function.name).is_none(),
            Owner::Type(name) if *name == starter.class.name => {
                starter.class.function(&function.name).is_none()
            }
            Owner::Type(name) => bare_types.contains(name),
        });
        (needs_site || !functions.is_empty()).then_some(Self {
            functions,
            types: bare_types,
            definitions,
        })
    }

    /// The types and functions as Rust, with `body` giving what each function does.
    pub fn items(&self, body: &dyn Fn(&Declared) -> Option<String>) -> Vec<String> {
        let functions_of = |owner: Owner| -> Vec<String> {
            let own = self.functions.iter().filter(|function| function.owner == owner);
            let unwritten = || "unimplemented!(\"only the site has this\")".into();
            own.map(|it| block(&it.header(), &body(it).unwrap_or_else(unwritten))).collect()
        };
        let mut items = [self.definitions.clone(), functions_of(Owner::Nobody)].concat();
        for name in &self.types {
            items.push(format!("pub struct {name};"));
            let methods = functions_of(Owner::Type(name.clone()));
            if !methods.is_empty() {
                items.push(block(&format!("impl {name}"), &methods.join("\n\n")));
            }
        }
        items
    }
}
