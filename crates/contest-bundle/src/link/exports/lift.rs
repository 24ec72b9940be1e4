//! A macro that is exported from inside a function or a const moves to just before that item, where
//! it can be renamed, and kept or pruned by itself.
//!
//! ```text
//! fn f() {                                    #[macro_export] macro_rules! m { .. }
//!     #[macro_export] macro_rules! m { .. }   fn f() {}
//! }
//! ```

use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens, macros};

pub fn lift_out_of_blocks(module: &mut Vec<Token>) {
    for range in item::split(module).into_iter().rev() {
        let item = &mut module[range.clone()];
        let mut taken = Vec::new();
        match (item::head(item).kind, item.last_mut()) {
            (ItemKind::Module, Some(body)) => lift_out_of_blocks(&mut body.inner),
            (ItemKind::MacroRules | ItemKind::MacroCall, _) => {}
            _ => item.iter_mut().for_each(|token| take_exports(&mut token.inner, &mut taken)),
        }
        if !taken.is_empty() {
            let lifted = item::under_conditions(&taken, item);
            module.splice(range.start..range.start, lifted);
        }
    }
}

/// Moves the exported definitions to `taken`, except those in another macro's rules or arguments.
fn take_exports(block: &mut Vec<Token>, taken: &mut Vec<Token>) {
    let mut at = 0;
    while at < block.len() {
        if let Some(definition) = macros::definition_at(block, at) {
            let (start, end) = (item::start(block, at), definition.end(block));
            if definition.is_exported(block) {
                taken.extend(block.drain(start..end));
                at = start;
            } else {
                at = end;
            }
        } else {
            if block.callee(at).is_none() {
                take_exports(&mut block[at].inner, taken);
            }
            at += 1;
        }
    }
}
