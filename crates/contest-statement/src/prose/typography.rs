//! Evens out the habits in which authors differ, so that one pattern serves them all.

use crate::sentence::{Sentence, pattern, sentences};
use regex_lite::Captures;

/// Part of a pattern: a sign that makes a piece of TeX a condition.
pub(super) const COMPARISON: &str = r"(?:[<>=≤≥≦≧≠∈]|\\(?:[lg](?:eq?|t|eqslant)|neq?|in)(?:\b|\d))";

/// The sentences of a paragraph, with `nth` for any `i`-th and ` — ` for any dash.
pub(super) fn even_sentences(paragraph: &str) -> Vec<Sentence> {
    let paragraph = with_parentheses_outside_tex(&with_quotes_as_code(paragraph));
    // A sentence about two lines is read as two.
    let next_line =
        pattern!(r"(?:,? (?:and|while)|[,;]) the (second|third|fourth|next|last) (line|one) ");
    let mut found = sentences(&next_line.replace_all(&paragraph, ". The $1 line "));
    for Sentence { text, .. } in &mut found {
        for (wording, even) in [
            (pattern!(r"\(?<m>\)? ?[-‑]?(?:th|st|nd|rd)\b"), "nth"),
            (pattern!(r"\b(integers?|number|string) ([b-z]) \("), "$1 ⟨$2⟩ ("),
            (
                pattern!(r"^the (second|third|fourth|next|last) ⟨1⟩ (contains|has|consists)"),
                "the $1 line $2",
            ),
            (
                pattern!(
                    r"\bthe (?:first and (?:the )?second|second and (?:the )?third|third and (?:the )?fourth) lines?"
                ),
                "the next ⟨2⟩ lines",
            ),
            (
                pattern!(r"\b(contains?|of) exactly (<m> (?:[a-z-]+ )?(?:integers|numbers|lines))"),
                "$1 $2",
            ),
            (pattern!(r"\b(?:input data sets?|sets? of input data|data sets?)\b"), "test case"),
            (
                pattern!(
                    r"\bspace[ -]sepa?[re]+ated|separated by (?:a |single )*(?:white)?spaces?"
                ),
                "spaced",
            ),
            (pattern!(r" ?\((?:all )?without (?:the )?quotes\)|,? without (?:any )?spaces"), ""),
        ] {
            *text = wording.replace_all(text, even).into_owned();
        }
        let dashes = pattern!(r"(<v>)| ?[—–] ?| --? ");
        let even = dashes.replace_all(text, |found: &Captures| {
            found.get(1).map_or(" — ", |it| it.as_str()).to_owned()
        });
        *text = even.trim_end_matches(';').into();
    }
    found
}

/// `'a'`, `"a"` and a quoted piece of code all become plain code.
fn with_quotes_as_code(paragraph: &str) -> String {
    let pieces = pattern!(
        r#"["'«“‘](`[^`]*`|\$[^$]*\$)["'»”’]"#,
        r#"|`["'«“‘]([^`]+)["'»”’]`"#,
        r#"|(`[^`]*`|\$[^$]*\$|\w'\w)"#,
        r#"|["'«“‘]([^\s$`]|\w+)["'»”’]"#,
        r#"|["«“»”]"#
    );
    let even = pieces.replace_all(paragraph, |piece: &Captures| {
        if let Some(marked) = piece.get(1).or(piece.get(3)) {
            return marked.as_str().to_owned();
        }
        match piece.get(2).or(piece.get(4)) {
            Some(code) => format!("`{}`", code.as_str()),
            None => String::new(),
        }
    });
    even.into_owned()
}

/// `$(1 \le n)$` and `$n (1 \le n)$` become `($1 \le n$)` and `$n$ ($1 \le n$)`.
fn with_parentheses_outside_tex(paragraph: &str) -> String {
    let joined = paragraph.replace("$$", " ");
    let even = pattern!(r"`[^`]*`|\$([^$]*)\$").replace_all(&joined, |piece: &Captures| {
        let Some(tex) = piece.get(1) else { return piece[0].to_owned() };
        let tex = tex.as_str().replace("\\left(", "(").replace("\\right)", ")");
        let tex = tex.trim();
        let (opened, closed) = (tex.matches('(').count(), tex.matches(')').count());
        let limits = pattern!(r"^([\w{},\\ ]*?)[\\ ,~]*\((.*", COMPARISON, r".*)\)[.,]?$");
        if let Some(found) = limits.captures(tex)
            && is_balanced(&found[2])
        {
            let names =
                if found[1].is_empty() { String::new() } else { format!("${}$ ", &found[1]) };
            return format!("{names}(${}$)", &found[2]);
        }
        match (tex.strip_prefix('('), tex.strip_suffix(')')) {
            (Some(rest), _) if opened > closed => format!("(${rest}$"),
            (_, Some(rest)) if closed > opened => format!("${rest}$)"),
            _ => format!("${tex}$"),
        }
    });
    even.replace("$$", "")
}

fn is_balanced(tex: &str) -> bool {
    let mut depth = 0;
    for sign in tex.chars() {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        if depth < 0 {
            return false;
        }
    }
    depth == 0
}

/// Stands in a sentence where its limits in parentheses stood.
pub(super) const LIMITS_MARK: char = '‖';

/// A sentence without what it has in parentheses.
#[derive(Default)]
pub(super) struct Unbracketed {
    pub text: String,
    /// The conditions from the parentheses, one by one.
    pub limits: Vec<String>,
    /// The parentheses that hold only words.
    pub asides: Vec<String>,
}

pub(super) fn unbracketed(text: &str) -> Unbracketed {
    let mut found = Unbracketed::default();
    let parentheses = pattern!(r"<v>| ?\(((?:<v>|[^()⟨⟦]|\([^()]*\))*)\)");
    let is_condition = pattern!(r"⟨[^⟩]*", COMPARISON, r"|^(?:all |the |each )*<m> (?:is|are) ");
    let text = parentheses.replace_all(text, |piece: &Captures| {
        let Some(inside) = piece.get(1).map(|inside| inside.as_str().trim()) else {
            return piece[0].to_owned();
        };
        let is_restated = pattern!(r"^(?:i\. ?e|that is|e\.g|for example)\b").is_match(inside);
        if is_restated {
            String::new()
        } else if is_condition.is_match(inside) {
            found.limits.extend(conditions(inside));
            format!(" {LIMITS_MARK}")
        } else if pattern!("^<m>$").is_match(inside) {
            format!(" {inside}")
        } else {
            found.asides.push(inside.into());
            String::new()
        }
    });
    found.text = text.into_owned();
    found
}

/// Cuts `⟨1 <= n; 1 <= m⟩, ⟨u != v⟩, all ⟨a_i⟩ are distinct` into its four conditions.
fn conditions(limits: &str) -> Vec<String> {
    let limits = pattern!(r"⟨[^⟩]*⟩").replace_all(limits, |tex: &Captures| {
        pattern!(r"\\;|(;)")
            .replace_all(
                &tex[0],
                |sign: &Captures| {
                    if sign.get(1).is_some() { "⟩; ⟨" } else { " " }
                },
            )
            .into_owned()
    });
    let limits = pattern!(r"[,\\ ]+⟩").replace_all(&limits, "⟩");
    let joints = pattern!(r"(⟨[^⟩]*", COMPARISON, r"[^⟩]*⟩)(?:,? and |, ?)");
    let mut found = Vec::new();
    for part in limits.split(';') {
        // What follows an "if" belongs to it, up to the end.
        let (plain, conditional) = part.split_at(part.find("if ").unwrap_or(part.len()));
        let cut = joints.replace_all(plain, "$1;") + conditional;
        found.extend(cut.split(';').map(|condition| condition.trim().to_owned()));
    }
    found.retain(|condition| !condition.is_empty() && condition != "⟨⟩");
    found
}
