//! A paste has no markup, so this finds a sentence's formulas and quoted texts again.
//!
//! `1 <= s.length <= 9 and s has no 'a'` becomes ``$1 <= |s| <= 9$ and $s$ has no `a` ``, as the
//! [`sentence`](contest_statement::sentence) module takes it.

use super::variables::Variables;
use contest_statement::sentence::pattern;
use regex_lite::Captures;

/// These stand for the two letters that the regular spelling would drop from a quoted text.
const SPACE: &str = "␣";
const DOLLAR: &str = "＄";

/// A quoted text as the page has it.
pub fn unquoted(text: &str) -> String {
    text.replace(SPACE, " ").replace(DOLLAR, "$")
}

pub fn mark(sentence: &str, variables: &Variables) -> String {
    let mut marked = String::new();
    let mut done = 0;
    for quoted in pattern!(r#"\B'[^']+'\B|"[^"]+""#).find_iter(sentence) {
        marked += &mark_terms(&sentence[done..quoted.start()], variables);
        let text = &sentence[quoted.start() + 1..quoted.end() - 1];
        marked += &format!("`{}`", text.replace(' ', SPACE).replace('$', DOLLAR));
        done = quoted.end();
    }
    marked += &mark_terms(&sentence[done..], variables);

    // Terms with signs between them make one formula.
    let operand = r"(?:-?(?:min|max|sum)?\()*-?(?:\$[^$]*\$|`[^`]*`|\b[ij]\b)\)*";
    let formula = pattern!(operand, r"(?:(?: *(?:[<>!=]=|[-+*/%^<>=]) *|, ?)", operand, ")*");
    let joined = formula.replace_all(&marked, |found: &Captures| {
        let outside_terms = pattern!(r"\$[^$]*\$|`[^`]*`").replace_all(&found[0], "");
        if !outside_terms.contains(|sign| "-+*/%^<>=".contains(sign)) {
            return found[0].to_owned();
        }
        let quoted = pattern!("`([^`]*)`").replace_all(&found[0], |text: &Captures| {
            serde_json::Value::from(unquoted(&text[1])).to_string().replace('$', "\\u0024")
        });
        format!("${}$", quoted.replace('$', ""))
    });
    joined.into()
}

fn mark_terms(text: &str, variables: &Variables) -> String {
    let mut marked = String::new();
    let mut done = 0;
    for found in Variables::term_pattern().captures_iter(text) {
        let Some(whole) = found.get(0) else { continue };
        marked += &mark_numbers(&text[done..whole.start()]);
        let is_word = found[0] == found[1]
            && is_prose(&text[..whole.start()], &found[1], &text[whole.end()..]);
        match variables.term(&found) {
            Some(term) if !is_word => marked += &format!("${term}$"),
            _ => marked += &found[0],
        }
        done = whole.end();
    }
    marked + &mark_numbers(&text[done..])
}

fn mark_numbers(text: &str) -> String {
    pattern!(r"\d+(?:\.\d+)?").replace_all(text, "$$$0$$").into()
}

/// Whether an argument's name is an ordinary word here, as `edges` is in "no repeated edges".
fn is_prose(before: &str, name: &str, after: &str) -> bool {
    let name = name.to_lowercase();
    if name == "a" {
        return pattern!(r"^ \w").is_match(after)
            && !pattern!(r"^ (?:and|or|is|are|consists?|contains?|has|does)\b").is_match(after);
    }
    let noun = pattern!(
        r"^(?:values?|letters?|digits?|characters?|edges?|words?|strings?|integers?|numbers?|nodes?|elements?|points?|pairs?|order|range|length|list|array|tree|graph|sum|one)$"
    );
    let adjective = pattern!(
        r"(?i)\b(?:the|no|repeated|duplicate|multiple|parallel|\w+case|english|unique|distinct|given|least|most|ascending|descending|\w+creasing|only) $"
    );
    noun.is_match(&name)
        && adjective.is_match(before)
        && !pattern!(r"^ (?:array|list|string)\b").is_match(after)
}
