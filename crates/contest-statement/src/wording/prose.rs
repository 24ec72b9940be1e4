//! Sentences in one regular spelling, and the means to take them apart phrase by phrase.
//!
//! In that spelling, words are in lower case, TeX and numbers stand in `⟨ ⟩`, code stands in `⟦ ⟧`,
//! punctuation is ASCII, and no space touches Japanese.

use regex_lite::{Captures, Regex};

/// A regular expression, compiled once. In it, `<m>` is one piece of TeX, `<c>` one of code, `<v>`
/// either, and `<ms>`, `<cs>` and `<vs>` are lists of them.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            $crate::wording::prose::compile(&[$($part),+].concat())
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;

pub(crate) fn compile(pattern: &str) -> Regex {
    let list = |item: &str| {
        format!(
            "(?:{item}(?:(?:,? (?:and|or) | ?, ?| |と|,?および|,?及び|,?または|,?もしくは|か|・)?{item})*)"
        )
    };
    let pattern = pattern
        .replace("<ms>", &list("<m>"))
        .replace("<cs>", &list("<c>"))
        .replace("<vs>", &list("<v>"))
        .replace("<v>", "(?:<m>|<c>)")
        .replace("<m>", "(?:⟨[^⟩]*⟩)")
        .replace("<c>", "(?:⟦[^⟧]*⟧)");
    Regex::new(&pattern).expect("patterns are fixed, and the tests compile them")
}

pub(super) struct Sentence {
    /// As the statement has it.
    pub quote: String,
    /// In the regular spelling.
    pub text: String,
}

pub(super) fn sentences(block: &str) -> Vec<Sentence> {
    let mut found = Vec::new();
    let (mut start, mut open, mut depth) = (0, None, 0_usize);
    for (at, c) in block.char_indices().chain([(block.len(), '\0')]) {
        let end = (at + c.len_utf8()).min(block.len());
        match c {
            '$' | '`' if open.is_none_or(|it| it == c) => open = open.xor(Some(c)),
            '(' | '（' if open.is_none() => depth += 1,
            ')' | '）' if open.is_none() => depth = depth.saturating_sub(1),
            _ => {}
        }
        let is_stop = c == '。' || c == '．' || c == '.' && block[end..].starts_with([' ', '\n']);
        if at == block.len() || is_stop && open.is_none() && depth == 0 {
            let quote = block[start..end].split_whitespace().collect::<Vec<_>>().join(" ");
            let text = respell(&quote);
            if !text.is_empty() {
                found.push(Sentence { quote: quote.replace('$', ""), text });
            }
            start = end;
        }
    }
    found
}

fn respell(sentence: &str) -> String {
    let pieces = pattern!(r"`([^`]*)`|\$([^$]*)\$|[^`$]+");
    let text =
        pieces.replace_all(sentence, |piece: &Captures| match (piece.get(1), piece.get(2)) {
            (Some(code), _) => format!("⟦{}⟧", code.as_str().replace('$', "").trim()),
            (_, Some(tex)) => {
                match pattern!(r"^\s*\\(?:texttt|mathtt)\{([^{}]*)\}\s*$").captures(tex.as_str()) {
                    Some(code) => format!("⟦{}⟧", code[1].replace('\\', "")),
                    None => format!("⟨{}⟩", tex.as_str().trim().trim_end_matches('.')),
                }
            }
            _ => respell_words(&piece[0]),
        });
    let text = tidy(&text);
    let remark = pattern!(
        r"\([^()]*⟩ ?(?:(?:is|denotes|represents|means) the length|は[^()]*の長さ)[^()]*\)",
        r"|,? ?\(?inclusive\)?|\((?:as )?defined [a-z ]*\)"
    );
    tidy(&remark.replace_all(&text, ""))
}

/// Mends the spaces and punctuation that taking something out has left.
pub(super) fn tidy(text: &str) -> String {
    let spaces = pattern!(r" *([\u{3001}-\u{9fff}]+) *|( ) +");
    spaces.replace_all(text, "$1$2").trim_matches([' ', '.', ':', ',']).into()
}

fn respell_words(words: &str) -> String {
    const NUMBERS: [&str; 11] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    const KANJI: [&str; 4] = ["〇", "一", "二", "三"];
    let ascii = |c| match c {
        '、' | '，' => ',',
        '。' | '．' => '.',
        '（' => '(',
        '）' => ')',
        '：' => ':',
        other => other,
    };
    let words: String = words.to_lowercase().chars().map(ascii).collect();
    let words = words.replace("once", "one times").replace("twice", "two times");
    pattern!(r"\d+|…|\.\.\.|[a-z]+( of)?|([一二三])([つ個度回組位])")
        .replace_all(&words, |found: &Captures| {
            let word = found.get(2).map_or(&found[0], |kanji| kanji.as_str());
            let unit = found.get(3).map_or("", |unit| unit.as_str());
            match [&NUMBERS[..], &KANJI].iter().find_map(|it| it.iter().position(|it| *it == word))
            {
                Some(number) => format!("⟨{number}⟩{unit}"),
                None if word.starts_with(char::is_alphabetic) => word.into(),
                None => format!("⟨{word}⟩"),
            }
        })
        .into()
}

/// The pieces of TeX and code in a text, as the parser of formulas takes them.
pub(super) fn spans(text: &str) -> Vec<String> {
    pattern!("<v>").find_iter(text).map(|span| notation(span.as_str())).collect()
}

/// The text with its marks for TeX and code as the parser of formulas takes them.
pub(super) fn notation(text: &str) -> String {
    text.replace(['⟨', '⟩'], " ").replace(['⟦', '⟧'], "`")
}

/// What is left of a sentence, as known phrases are taken out of it. The sentence is understood
/// only if the rest are words that mean nothing, so an unknown "not" or "except" is never lost.
pub(super) struct Phrases(pub String);

impl Phrases {
    /// Takes out the first match, and returns those of its groups that took part.
    pub fn take(&mut self, pattern: &Regex) -> Option<Vec<String>> {
        let found = pattern.captures(&self.0)?;
        let groups = found.iter().skip(1).flatten().map(|group| group.as_str().into()).collect();
        let range = found.get(0)?.range();
        self.0.replace_range(range, " ");
        Some(groups)
    }

    /// Takes out every match, and says whether there was one.
    pub fn had(&mut self, pattern: &Regex) -> bool {
        std::iter::from_fn(|| self.take(pattern)).count() > 0
    }

    /// `Some` if nothing is left but `fillers` and words that never matter.
    pub fn end(mut self, fillers: &Regex) -> Option<()> {
        self.had(fillers);
        self.had(pattern!(
            r"\b(?:an?|the|is|are|of|all|each|both|and|that|which|given|in|input)\b",
            "|である|であり|です|ます|それぞれ|すべて|全て|いずれも|ともに|共に|入力|与えられ[るた]?",
            "|かつ|[はがのでに]"
        ));
        self.0.chars().all(|c| " ,".contains(c)).then_some(())
    }
}
