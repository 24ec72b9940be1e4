//! Where the thing that a `#[cfg]` is on ends. For an item its tokens tell; for a statement, a field or
//! an element, only the parser does.

use super::item::{self, ItemKind};
use super::{Token, Tokens, macros};
use std::collections::BTreeMap;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Whether a condition may be on something other than an item, whose end only the parser knows.
pub fn needs_extents(tokens: &[Token], may_hold_items: bool) -> bool {
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        let is_condition = |attribute: &[Token]| attribute.mentions("cfg");
        if item::attributes(rest).any(is_condition) {
            let head = item::head(rest);
            let is_item = !matches!(head.kind, ItemKind::Unknown | ItemKind::MacroCall);
            if !is_item || !may_hold_items || tokens.back(at, 1).is_any(&["<", ","]) {
                return true;
            }
            let is_test = item::attributes(rest).any(|attribute| attribute.text() == "cfg(test)");
            at += if is_test { head.end } else { head.start };
            continue;
        }
        // The parser does not look into macros.
        if let Some(definition) = macros::definition_at(tokens, at) {
            at = definition.end(tokens);
            continue;
        }
        if tokens.callee(at).is_none() && needs_extents(&tokens[at].inner, tokens[at].is("{")) {
            return true;
        }
        at += 1;
    }
    false
}

#[derive(Default)]
pub struct Extents {
    conditions: usize,
    /// Where each attribute starts, and whether it is a doc comment, which is no token of ours.
    attributes: BTreeMap<usize, bool>,
    pub found: BTreeMap<usize, usize>,
}

impl Extents {
    fn record(&mut self, node: Range<usize>) {
        if self.attributes.contains_key(&node.start) {
            let first = self.attributes.range(node.start..).find(|(_, is_comment)| !**is_comment);
            self.found.extend(first.map(|(&start, _)| (start, node.end)));
        }
    }
}

macro_rules! measure {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &'ast syn::$node) {
            let before = self.conditions;
            visit::$method(self, node);
            if self.conditions > before {
                self.record(node.span().byte_range());
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Extents {
    fn visit_attribute(&mut self, attribute: &'ast syn::Attribute) {
        // Every token of a doc comment spans the whole comment.
        let pound = attribute.pound_token.span.byte_range();
        self.attributes.insert(pound.start, pound.len() > "#".len());
        self.conditions +=
            usize::from(["cfg", "cfg_attr"].iter().any(|name| attribute.path().is_ident(name)));
    }

    // Items are left out: their ends are plain from their tokens.
    measure!(visit_stmt: Stmt, visit_expr: Expr, visit_field: Field, visit_variant: Variant, visit_arm: Arm);
    measure!(visit_field_value: FieldValue, visit_field_pat: FieldPat, visit_fn_arg: FnArg);
}
