//! The walk over a file's tokens, which hands each attribute, module and macro to its own step.

use super::cfg;
use super::file::{Context, Loader, Position};
use super::include::READERS;
use anyhow::Result;
use contest_base::syntax::item::{INNER_ATTRIBUTE, OUTER_ATTRIBUTE};
use contest_base::syntax::macros::{self, Call, Definition};
use contest_base::syntax::{Token, Tokens, item, replace, walk};
use smol_str::SmolStr;

impl Loader<'_> {
    /// `after` is the spacing that follows `tokens`.
    ///
    /// Taking tokens out of a list moves all that follow. So the list is worked on in pieces, each of
    /// which starts at the attributes of an item or a statement, and the time stays linear.
    pub(super) fn expand(
        &mut self,
        tokens: &mut Vec<Token>,
        after: &mut SmolStr,
        context: &Context,
    ) -> Result<()> {
        if tokens.spells(0, INNER_ATTRIBUTE) {
            // These are about the whole list.
            self.attributes(tokens, 0, after, context);
        }
        let mut later = Vec::new();
        for at in (1..tokens.len()).rev() {
            if tokens.spells(at, OUTER_ATTRIBUTE) && tokens[at - 1].is_any(&[";", "{"]) {
                later.push(tokens.split_off(at));
            }
        }
        let mut piece = std::mem::take(tokens);
        // The comments that were before pieces which have gone.
        let mut comments = String::new();
        loop {
            let spacing = later.last_mut().map_or(&mut *after, |next| &mut next[0].before);
            let own_spacing = spacing.clone();
            self.expand_piece(&mut piece, spacing, context)?;
            match piece.first_mut() {
                Some(first) => prepend(&mut comments, &mut first.before),
                None => comments += &take_inherited(spacing, &own_spacing),
            }
            tokens.append(&mut piece);
            let Some(next) = later.pop() else { break };
            piece = next;
        }
        prepend(&mut comments, after);
        Ok(())
    }

    fn expand_piece(
        &mut self,
        tokens: &mut Vec<Token>,
        after: &mut SmolStr,
        context: &Context,
    ) -> Result<()> {
        // Each step handles what starts at `at`, and gives the index to go on from.
        let mut at = 0;
        // Attributes before this index have been applied already.
        let mut settled = 0;
        while at < tokens.len() {
            let is_attribute =
                tokens.spells(at, OUTER_ATTRIBUTE) || tokens.spells(at, INNER_ATTRIBUTE);
            at = if is_attribute && at >= settled {
                settled = self.attributes(tokens, at, after, context);
                at
            } else if let Some(definition) = macros::definition_at(tokens, at) {
                self.definition(tokens, definition, context)?
            } else if tokens[at].is("mod") {
                self.module(tokens, at, context)?
            } else if context.position == Position::MacroInput
                && let Some(length) = self.config(context).enabled_option(tokens, at)
            {
                // A macro may put this in a `cfg`. A feature that is off stays off on the judge.
                replace(tokens, at..at + length, "all()")
            } else if let Some(call) = macros::call_at(tokens, at) {
                self.macro_call(tokens, call, context)?
            } else {
                if tokens[at].is_group() {
                    let position = match context.position {
                        Position::Items => Position::Code,
                        outer => outer,
                    };
                    let is_repetition = tokens.back(at, 1).is("$");
                    let inner = Context {
                        position,
                        is_in_tuple: if is_repetition {
                            context.is_in_tuple
                        } else {
                            tokens[at].is("(")
                        },
                        is_repeated: context.is_repeated || is_repetition,
                        ..context.clone()
                    };
                    self.expand_group(&mut tokens[at], &inner)?;
                }
                at + 1
            };
        }
        Ok(())
    }

    fn definition(
        &mut self,
        tokens: &mut [Token],
        definition: Definition,
        context: &Context,
    ) -> Result<usize> {
        let is_exported = self.is_library && definition.is_exported(tokens);
        let rules = &mut tokens[definition.rules].inner;
        if is_exported {
            walk(rules, &mut |list, at| {
                if item::may_name_crate(list, at) {
                    self.loaded.caller_paths.insert(list[at].name());
                }
            });
        }
        self.expand_rules(
            rules,
            &Context { is_deferred: context.is_deferred || is_exported, ..context.clone() },
        )?;
        Ok(definition.end(tokens))
    }

    pub(super) fn expand_rules(&mut self, rules: &mut [Token], context: &Context) -> Result<()> {
        let context =
            Context { position: Position::MacroBody, is_in_tuple: false, ..context.clone() };
        for at in 0..rules.len() {
            if !macros::is_matcher(rules, at) {
                self.expand_group(&mut rules[at], &context)?;
            }
        }
        Ok(())
    }

    pub(super) fn expand_group(&mut self, group: &mut Token, context: &Context) -> Result<()> {
        self.expand(&mut group.inner, &mut group.before_close, context)
    }

    fn macro_call(
        &mut self,
        tokens: &mut Vec<Token>,
        call: Call,
        context: &Context,
    ) -> Result<usize> {
        let start = macros::standard_path_start(tokens, call);
        let name = start.map(|_| tokens[call.name].text.clone()).unwrap_or_default();
        let whole = start.unwrap_or(call.name)..call.end();
        let arguments = &mut tokens[call.arguments];
        match &*name {
            "stringify" => {}
            "cfg" => {
                self.config(context).settle(&mut arguments.inner);
                if let Some(value) = cfg::value(&arguments.inner) {
                    return Ok(replace(tokens, whole, &value.to_string()));
                }
            }
            name if READERS.contains(&name) => {
                if !context.is_deferred {
                    return self.builtin(tokens, whole, context);
                }
            }
            _ => {
                let position = match context.position {
                    _ if !macros::is_standard(&name) => Position::MacroInput,
                    Position::Items | Position::Code => Position::StandardInput,
                    outer => outer,
                };
                self.expand_group(arguments, &Context { position, ..context.clone() })?;
            }
        }
        Ok(call.end())
    }
}

/// Takes from `spacing` the comments that it got from a piece that has gone: all that stands before
/// the lines of `own`, which it had before.
fn take_inherited(spacing: &mut SmolStr, own: &str) -> String {
    let own_lines = own.find('\n').map_or("", |end_of_first| &own[end_of_first..]);
    if own_lines.is_empty() {
        return String::new();
    }
    let inherited = spacing.strip_suffix(own_lines);
    let Some(inherited) = inherited.map(String::from) else { return String::new() };
    *spacing = own_lines.into();
    inherited
}

fn prepend(comments: &mut String, spacing: &mut SmolStr) {
    if !comments.is_empty() {
        *spacing = (std::mem::take(comments) + spacing).into();
    }
}
