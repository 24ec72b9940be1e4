//! Cuts a statement's story and its list of constraints out of a paste.

use super::calling::Cases;
use super::constraints::{self, Callee, Statement};
use super::sections::{Label, sections};
use super::starter::Starter;
use contest_statement::Derived;
use contest_statement::sentence::pattern;

/// `prose` is the paste without its code. Without a list of constraints, nothing is derived.
pub fn derive(
    prose: &str,
    starter: &Starter,
    cases: &Cases,
    samples: &[(String, String)],
) -> Derived {
    let callee = match cases {
        Cases::Values { inputs, .. } => Callee::Function(inputs),
        Cases::Calls => Callee::Class(&starter.class),
        Cases::Unrunnable(_) => return Derived::default(),
    };
    let is_list = |heading| pattern!("(?i)constraint|提示|限制").is_match(heading);
    let is_follow_up = |heading| pattern!("(?i)follow|进阶").is_match(heading);
    let (mut story, mut list) = (String::new(), String::new());
    for section in sections(prose) {
        let text = before_the_rest_of_the_page(section.text);
        match section.label {
            Label::Notes if is_list(section.heading) => list += text,
            Label::Notes if is_follow_up(section.heading) => {}
            Label::None => story += section.text,
            Label::Notes => story += text,
            _ => {}
        }
    }
    if list.trim().is_empty() || samples.is_empty() {
        return Derived::default();
    }
    let sample_inputs = samples.iter().map(|(input, _)| input.as_str()).collect();
    constraints::derive(&Statement { story: &story, constraints: &list, callee, sample_inputs })
}

/// A copy of the whole page goes on with its counters, its buttons and the editor.
fn before_the_rest_of_the_page(text: &str) -> &str {
    let rest = pattern!(
        r"(?m)^\s*(?:Seen this question|Accepted\b|Submissions\b|Acceptance Rate|Topics\s*$|Companies\s*$|Follow[ -]?[Uu]p\b|```",
        "|.*面试中遇到过|通过次数|提交次数|相关标签|相关企业|进阶)"
    );
    rest.find(text).map_or(text, |found| &text[..found.start()])
}
