//! Since edition 2021 a panic's only argument is a format string. Before, it was the message itself.
//!
//! ```text
//! panic!("bad {x}")    // 2021        panic!("{}", format_args!("bad {x}"))    // for 2018
//! panic!("a {")        // 2018        panic!("a {{")                           // for 2021
//! ```
//!
//! A message that is no literal needs types, and the compiler's lint has fixed it by now, except in a
//! macro that its own crate never expands.

use crate::graph::Graph;
use contest_base::syntax::{Kind, Token, Tokens, fill, macros};

const FORMATTED: &str = "\"{}\", format_args!(MESSAGE)";
const DISPLAYED: &str = "\"{}\", MESSAGE";

pub fn keep(graph: &mut Graph, edition: u16) {
    for krate in graph.crates.values_mut() {
        let is_newer = krate.edition() >= 2021;
        if is_newer != (edition >= 2021) {
            respell(&mut krate.tokens, is_newer);
        }
    }
}

fn respell(tokens: &mut [Token], is_newer: bool) {
    for at in 0..tokens.len() {
        respell(&mut tokens[at].inner, is_newer);
        let call = macros::call_at(tokens, at)
            .filter(|&call| macros::standard_path_start(tokens, call).is_some());
        let Some(call) = call else { continue };
        let has_condition = tokens[at].is_any(&["assert", "debug_assert"]);
        if !has_condition && !tokens[at].is_any(&["panic", "unreachable"]) {
            continue;
        }
        let arguments = &mut tokens[call.arguments].inner;
        let end = arguments.len() - usize::from(arguments.last_token().is(","));
        let start =
            arguments[..end].iter().rposition(|token| token.is(",")).map_or(0, |comma| comma + 1);
        let is_only_message = arguments[..end].parts().count() == 1 + usize::from(has_condition);
        let new = if is_only_message { message(&arguments[start..end], is_newer) } else { None };
        if let Some(new) = new {
            arguments.splice(start..end, new);
        }
    }
}

/// What a lone message has to become, if it cannot stay.
fn message(written: &[Token], is_newer: bool) -> Option<Vec<Token>> {
    let template = match written {
        [literal] if literal.kind == Kind::Literal => {
            let text = literal.string().filter(|text| text.contains(['{', '}']))?;
            let has_placeholder = text.replace("{{", "").contains('{');
            match (is_newer, has_placeholder) {
                (true, true) => FORMATTED.into(),
                // Without a placeholder the payload is a `&str` in every edition, and stays one.
                (true, false) => format!("{:?}", text.replace("{{", "{").replace("}}", "}")),
                (false, _) => format!("{:?}", text.replace('{', "{{").replace('}', "}}")),
            }
        }
        [dollar, name] if dollar.is("$") && name.is_ident() => {
            if is_newer { FORMATTED } else { DISPLAYED }.into()
        }
        _ => return None,
    };
    Some(fill(&template, &written[0], &[("MESSAGE", written)]))
}
