//! What texts are made of.

use super::{Subject, unmarked};
use contest_statement::leetcode::signature::Kind;
use contest_statement::sentence::{Phrases, pattern};
use serde_json::Value;

/// "`s` consists of lowercase English letters and `?`", and "`s` has no leading zeros".
pub fn about_letters(subjects: &[Subject], rest: &Phrases) -> Option<Vec<String>> {
    let mut texts = Vec::new();
    for Subject { holder, term } in subjects {
        let is_one_column = holder.columns.iter().any(|it| *term == format!("{it}[i]"));
        let is_one_letter = pattern!(r"\[\d|, \d").is_match(term);
        if !matches!(holder.item, Kind::Text | Kind::Char) || is_one_letter {
            return None;
        }
        texts.extend(if is_one_column { vec![term.clone()] } else { holder.items() });
    }
    let mut phrases = rest.clone();
    let mut rules = Vec::new();
    let no_zeros = pattern!(
        r"(?:(?:do|does|will)(?: not|n't) (?:have|contain)|(?:has|have|contains?|with) no|without)(?: any)? leading zeroe?s?(?: except for (?:the )?(?:number )?⟨0⟩(?: itself)?)?",
        r"|都?(?:不含有?|不包含|没有)(?:任何)?前导(?:零|⟨0⟩)"
    );
    let has_no_zeros = phrases.remove(no_zeros);
    if has_no_zeros {
        rules.extend(texts.iter().map(|text| format!("1 < |{text}| => char({text}, 1) != \"0\"")));
    }
    let at_least = pattern!(
        r"(?:contains?|has) at least ⟨1⟩ (<c>)|中?至少(?:包含|含有|有)⟨1⟩?一?个(<c>)|中?至少(?:包含|含有|有)一个(<c>)"
    );
    if let Some(letter) = phrases.take(at_least) {
        let letter = Value::from(unmarked(&letter[0]));
        rules.extend(texts.iter().map(|text| format!("1 <= occurrences({text}, {letter})")));
    }
    // "Contains `a`" says that it occurs, and "contains only `a`" that nothing else does.
    let may_hold_others = pattern!(r"\bcontain|包含|含有").is_match(phrases.rest())
        && pattern!("<c>").is_match(phrases.rest())
        && !pattern!(r"\bonly\b|[只仅]").is_match(phrases.rest());
    let is_whole_word = pattern!(r"\b(?:is|are)\b|[是为]").is_match(phrases.rest())
        && !pattern!(r"consist|compos|made|组成|构成|字符串|string|character")
            .is_match(phrases.rest())
        && subjects.iter().any(|it| it.holder.item == Kind::Text && !it.term.starts_with("char("));
    let letters = take_letters(&mut phrases)?;
    if !letters.is_empty() {
        let quoted = Value::from(letters);
        rules.extend(texts.iter().map(|text| format!("letters({text}, {quoted})")));
        if is_whole_word {
            rules.extend(texts.iter().map(|text| format!("|{text}| = 1")));
        }
    }
    let fillers = pattern!(
        r"\b(?:consists?|consisting|contains?|composed|comprised?s?|made(?: up)?|only|solely|will|be|either|or|and/or|english|letters?|alphabets?|characters?|strings?|every|symbols?|one)\b|[()]",
        r"|不是|就是|要么|只能|一个|或者?|以及|包含|含有?|组成|构成|英文|字母|字符串?|所有|每个|[只仅都均由和与及是为的中]"
    );
    let is_understood = phrases.has_only(fillers) && !may_hold_others && !rules.is_empty();
    let is_denied =
        pattern!("不是").is_match(phrases.rest()) && !pattern!("就是").is_match(phrases.rest());
    if is_understood && !is_denied { Some(rules) } else { None }
}

/// `None` if a quoted text is longer than a letter.
fn take_letters(phrases: &mut Phrases) -> Option<String> {
    let mut letters = Vec::new();
    let range = pattern!(
        r"(?:(?:\w+case )?(?:english )?(?:letters?|digits?) )?(?:from |between |in the range )?[\[(]?[⟦⟨](\w)[⟧⟩](?: to | through | ?- ?|到|至)[⟦⟨](\w)[⟧⟩][\])]?(?:之间)?(?:的(?:小写|大写)?(?:英文)?(?:字母|数字))?"
    );
    while let Some(ends) = phrases.take(range) {
        letters.extend(ends[0].chars().next()?..=ends[1].chars().next()?);
    }
    let has_both = phrases.remove(pattern!("大小写"));
    let has_lower = phrases.remove(pattern!(r"\blower[ -]?case\b|\blower\b|小写"));
    let has_upper = phrases.remove(pattern!(r"\bupper[ -]?case\b|\bupper\b|大写"));
    let has_any_case = has_both
        || !has_lower
            && !has_upper
            && letters.is_empty()
            && pattern!(r"english letters?|英文字母").is_match(phrases.rest());
    let has_digits = phrases.remove(pattern!(r"\bdigits?\b|数字"));
    let is_binary = phrases.remove(pattern!(r"\bbinary\b|二进制"));
    let has_spaces = phrases.remove(pattern!(r"\bspaces?\b|空格"));
    let classes = [
        (has_lower || has_any_case, 'a'..='z'),
        (has_upper || has_any_case, 'A'..='Z'),
        (has_digits && !pattern!(r"⟦\d⟧").is_match(phrases.rest()), '0'..='9'),
        (is_binary, '0'..='1'),
        (has_spaces, ' '..=' '),
    ];
    letters
        .extend(classes.into_iter().filter(|(is_named, _)| *is_named).flat_map(|(_, class)| class));
    while let Some(quoted) = phrases.take(pattern!("(<c>)")) {
        letters.push(unmarked(&quoted[0]).parse().ok()?);
    }
    let mut seen = std::collections::HashSet::new();
    Some(letters.into_iter().filter(|letter| seen.insert(*letter)).collect())
}
