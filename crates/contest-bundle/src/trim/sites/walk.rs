//! Goes through a bundle's tokens once, and records each site.

use super::{Address, Function, Impl, InMacro, Kind, Owner, Site, Survey};
use crate::prune::{Header, is_marked};
use crate::trim::macros::Macros;
use contest_base::syntax::{Kind as TokenKind, Token, Tokens, item, macros, walk};
use rustc_hash::FxHashMap;
use std::ops::Range;

const DEBUG_ASSERTIONS: &[&str] = &["debug_assert", "debug_assert_eq", "debug_assert_ne"];

/// What the walk is inside.
#[derive(Clone)]
struct Context {
    groups: Vec<usize>,
    is_editable: bool,
    in_macro: Option<InMacro>,
    owner: Owner,
    /// In a module or at the top of an expansion, and not in a body.
    is_item_level: bool,
}

impl Context {
    /// The context of an item in this one, which its keep marker changes.
    fn of_item(&self, item: &[Token]) -> Self {
        Self { is_editable: self.is_editable && !is_marked(item), ..self.clone() }
    }

    fn entering(&self, group: usize) -> Self {
        Self { groups: [&self.groups[..], &[group]].concat(), ..self.clone() }
    }

    fn entering_body(&self, group: usize) -> Self {
        Self { owner: Owner::Known, is_item_level: false, ..self.entering(group) }
    }
}

impl<'t> Survey<'t> {
    /// The first `solution` of `tokens` are the solution's.
    pub fn new(tokens: &'t [Token], solution: usize) -> Self {
        let mut survey = Self {
            sites: Vec::new(),
            macros: Macros::new(tokens),
            trait_members: FxHashMap::default(),
        };
        let mut context = Context {
            groups: Vec::new(),
            is_editable: false,
            in_macro: None,
            owner: Owner::Known,
            is_item_level: true,
        };
        survey.visit(&tokens[..solution], 0, &context);
        context.is_editable = true;
        survey.visit(tokens, solution, &context);
        survey
    }

    fn visit(&mut self, list: &'t [Token], from: usize, context: &Context) {
        let mut at = from;
        while at < list.len() {
            let (token, next) = (&list[at], list.at(at + 1));
            let is_named = next.is_ident() || next.is("$");
            let read = if let Some(definition) = macros::definition_at(list, at) {
                Some(self.definition(list, definition, context))
            } else if let Some(call) = macros::call_at(list, at) {
                Some(self.call(list, call, context))
            } else if token.is("fn") && is_named {
                self.function(list, at, context)
            } else if token.is("impl") || token.is("trait") && is_named {
                self.impl_or_trait(list, at, context)
            } else {
                self.group(list, at, context);
                None
            };
            at = read.unwrap_or(at + 1);
        }
    }

    fn group(&mut self, list: &'t [Token], at: usize, context: &Context) {
        if list[at].inner.is_empty() {
            return;
        }
        let inner = if item::is_module_body(list, at) {
            let keyword = (0..at).rfind(|&before| list[before].is("mod")).unwrap_or(at);
            let own = context.of_item(&list[item::start(list, keyword)..=at]);
            Context { owner: Owner::Known, is_item_level: true, ..own.entering(at) }
        } else if list.back(at, 1).is("$") {
            context.entering(at)
        } else {
            context.entering_body(at)
        };
        self.visit(&list[at].inner, 0, &inner);
    }

    fn add(&mut self, kind: Kind<'t>, list: &'t [Token], range: Range<usize>, own: &Context) {
        self.sites.push(Site {
            kind,
            tokens: &list[range.clone()],
            address: Address { groups: own.groups.clone(), range },
            is_editable: own.is_editable,
            in_macro: own.in_macro.clone(),
        });
    }

    fn definition(
        &mut self,
        list: &'t [Token],
        definition: macros::Definition,
        context: &Context,
    ) -> usize {
        let whole = &list[item::start(list, definition.keyword)..=definition.rules];
        let own = context.of_item(whole).entering(definition.rules);
        let rules = &list[definition.rules].inner;
        let mut last = list[definition.keyword].place;
        walk(rules, &mut |list, at| {
            last = if list[at].place.file == last.file { last.max(list[at].place) } else { last }
        });
        let this = InMacro {
            name: list[definition.name].name(),
            places: list[definition.keyword].place..=last,
        };
        for matcher in (0..rules.len()).filter(|&at| macros::is_matcher(rules, at)) {
            let expansion = matcher + ["matcher", "=>"].len();
            let Some(group) = rules.get(expansion) else { continue };
            // A macro that a macro defines has other arms in use each time.
            if context.in_macro.is_none() {
                let end = expansion + 1 + usize::from(rules.at(expansion + 1).is(";"));
                let range = definition.name..definition.name + 1;
                let name = Address { groups: context.groups.clone(), range };
                self.add(Kind::Arm { name }, rules, matcher..end, &own);
            }
            let inner = Context {
                in_macro: context.in_macro.clone().or_else(|| Some(this.clone())),
                is_editable: own.is_editable && context.in_macro.is_none(),
                owner: Owner::Caller,
                is_item_level: true,
                ..own.entering(expansion)
            };
            self.visit(&group.inner, 0, &inner);
        }
        definition.rules + 1
    }

    fn call(&mut self, list: &'t [Token], call: macros::Call, context: &Context) -> usize {
        let mut path = call.name;
        while list.back(path, 1).is_any(&["::", "$"])
            || list[path].is("::") && path > 0 && list[path - 1].is_ident()
        {
            path -= 1;
        }
        let start = Start::of(list, path);
        let end = call.end() + usize::from(list.at(call.end()).is(";"));
        let arguments = &list[call.arguments].inner;
        let is_statement = start.is_certain && end > call.end() && context.in_macro.is_none();
        if is_statement && list[call.name].is_any(DEBUG_ASSERTIONS) {
            self.add(Kind::DebugAssertion, list, start.at..end, context);
        } else if context.is_item_level && start.is_certain && !list.back(call.name, 1).is("$") {
            let own = context.of_item(&list[start.at..end]);
            self.add(
                Kind::Call { name: list[call.name].name(), arguments },
                list,
                start.at..end,
                &own,
            );
        }
        self.visit(
            arguments,
            0,
            &Context { is_editable: false, ..context.entering(call.arguments) },
        );
        call.end()
    }

    fn function(&mut self, list: &'t [Token], keyword: usize, context: &Context) -> Option<usize> {
        let last = item::body(list, keyword);
        let signature = &list[keyword + 1..last];
        // After `fn name() $body`, the next brace is another item's.
        let starts_item =
            |token: &Token| token.is_any(&["#", "pub", "struct", "enum", "trait", "mod"]);
        let has_other_function =
            signature.windows(2).any(|pair| pair[0].is("fn") && !pair[1].is("("));
        if last == list.len() || signature.iter().any(starts_item) || has_other_function {
            return None;
        }
        let start = Start::of(list, keyword);
        let own = context.of_item(&list[start.at..=last]);
        let name = &list[keyword + 1];
        let function = Function {
            name: if name.is_ident() { Some(name.name()) } else { None },
            owner: context.owner,
            can_be_removed: start.is_certain && !self.holds_impl(&list[last].inner),
        };
        if let Owner::Impl(id) = context.owner {
            let number = self.sites.len();
            if let Kind::Impl(owner) = &mut self.sites[id].kind {
                owner.functions.push(number);
            }
        }
        self.add(Kind::Function(function), list, start.at..last + 1, &own);
        self.visit(&list[last].inner, 0, &own.entering_body(last));
        Some(last + 1)
    }

    /// Whether a body may hold an item that has an effect though the body never runs.
    fn holds_impl(&self, body: &[Token]) -> bool {
        const FAR_REACHING: &[&str] = &["impl", "macro_export", "no_mangle", "export_name", "used"];
        let mut holds = false;
        walk(body, &mut |list, at| {
            holds |= list[at].is("impl")
                && Start::of(list, at).is_certain
                && list.at(item::body(list, at)).is("{")
                || list.back(at, 1).is("#")
                    && FAR_REACHING.iter().any(|word| list[at].inner.mentions(word))
                || list.calls_macro(at) && self.macros.may_write(&list[at].name(), FAR_REACHING);
        });
        holds
    }

    fn impl_or_trait(
        &mut self,
        list: &'t [Token],
        keyword: usize,
        context: &Context,
    ) -> Option<usize> {
        let (start, last) = (Start::of(list, keyword), item::body(list, keyword));
        if !list.at(last).is("{") || list.back(keyword, 1).is_any(&["->", ":", "&", "=", "<", ","])
        {
            return None;
        }
        let (header, body) = (&list[keyword + 1..last], &list[last].inner);
        let own = context.of_item(&list[start.at..=last]);
        let mut inner = own.entering_body(last);
        if list[keyword].is("trait") {
            self.trait_members.entry(header[0].name()).or_default().extend(body.names());
        } else {
            inner.owner = Owner::Impl(self.sites.len());
            let found = Impl { header: Header::new(header), body, functions: Vec::new() };
            let is_editable = own.is_editable && start.is_certain && context.is_item_level;
            self.add(Kind::Impl(found), list, start.at..last + 1, &Context { is_editable, ..own });
        }
        self.visit(body, 0, &inner);
        Some(last + 1)
    }
}

/// Where an item starts, with its qualifiers and attributes.
struct Start {
    at: usize,
    /// What comes before is the end of another item, and not something such as `$visibility`.
    is_certain: bool,
}

impl Start {
    fn of(list: &[Token], keyword: usize) -> Self {
        const QUALIFIERS: &[&str] = &["pub", "const", "async", "unsafe", "safe", "extern"];
        let is_repeat = |token: &Token| token.is_any(&["*", "+", "?"]);
        let mut before = &list[..keyword];
        loop {
            before = match before {
                [.., dollar, _] if dollar.is("$") => break,
                [rest @ .., word] if word.is_any(QUALIFIERS) => rest,
                [rest @ .., word, abi] if word.is("extern") && abi.kind == TokenKind::Literal => {
                    rest
                }
                [rest @ .., word, scope] if word.is("pub") && scope.is("(") => rest,
                [rest @ .., hash, attribute] if hash.is("#") && attribute.is("[") => rest,
                [rest @ .., dollar, group, repeat]
                    if dollar.is("$") && is_repeat(repeat) && is_attributes(&group.inner) =>
                {
                    rest
                }
                _ => break,
            };
        }
        let is_certain = match before {
            [.., dollar, group, repeat] if dollar.is("$") && is_repeat(repeat) => {
                group.inner.last_token().is_any(&[";", "{"])
            }
            _ => before.last_token().is_any(&["", ";", "{", "["]),
        };
        Self { at: before.len(), is_certain }
    }
}

fn is_attributes(tokens: &[Token]) -> bool {
    item::outer_attributes(tokens) == tokens.len()
}
