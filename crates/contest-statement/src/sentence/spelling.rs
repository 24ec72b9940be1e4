//! The two spellings in which sentences are matched.

use super::{pattern, split};
use regex_lite::Captures;

#[derive(Clone, Debug)]
pub struct Sentence {
    /// As the statement has it.
    pub quote: String,
    /// Words are in lower case, TeX and numbers stand in `⟨ ⟩`, code stands in `⟦ ⟧`, punctuation
    /// is ASCII, and no space touches Japanese or Chinese.
    pub text: String,
}

pub fn sentences(paragraph: &str) -> Vec<Sentence> {
    let mut found = Vec::new();
    for written in split(paragraph) {
        let written = written.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = respell(&written);
        if !text.is_empty() {
            found.push(Sentence { quote: written.replace('$', ""), text });
        }
    }
    found
}

/// The sentence in lower case, without its full stop and the marks for TeX and code. Digits, minus
/// signs and apostrophes are ASCII, and no space touches Japanese or Chinese.
pub fn plain(sentence: &str) -> String {
    let narrow = |sign: char| match sign {
        '０'..='９' => char::from_digit(sign as u32 - '０' as u32, 10),
        '−' | '－' | '–' => Some('-'),
        '’' => Some('\''),
        '$' | '`' => None,
        _ if sign.is_whitespace() => Some(' '),
        _ => Some(sign),
    };
    let text: String = sentence.to_lowercase().chars().filter_map(narrow).collect();
    let spaces = pattern!(r" *([\u{3001}-\u{9fff}\u{ff00}-\u{ffef}]+) *|( ) +");
    let text = spaces.replace_all(&text, "$1$2");
    text.trim().trim_end_matches(['.', '。', '．', '！', '？', '；']).into()
}

fn respell(sentence: &str) -> String {
    let pieces = pattern!(r"`([^`]*)`|\$([^$]*)\$|[^`$]+");
    let text =
        pieces.replace_all(sentence, |piece: &Captures| match (piece.get(1), piece.get(2)) {
            (Some(code), _) => format!("⟦{}⟧", code.as_str().replace('$', "").trim()),
            (_, Some(tex)) => {
                match pattern!(r"^\s*(?:\\(?:texttt|mathtt) ?\{|\{\\tt )([^{}]*)\}\s*$")
                    .captures(tex.as_str())
                {
                    Some(code) => format!("⟦{}⟧", code[1].replace('\\', "")),
                    None => {
                        format!("⟨{}⟩", pattern!(r"([^.])\.$").replace(tex.as_str().trim(), "$1"))
                    }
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
pub(crate) fn tidy(text: &str) -> String {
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
    let mut words = words.replace('’', "'");
    for (written, regular) in [
        (pattern!(r"\bonce\b"), "one times"),
        (pattern!(r"\btwice\b"), "two times"),
        (pattern!(r"\b(do|does|is|are)n't\b"), "$1 not"),
        (pattern!(r"\bit's\b"), "it is"),
        (pattern!(r"\btest-?case"), "test case"),
        (pattern!(r"\blatin\b"), "english"),
        (pattern!(r"\band ?/ ?or\b"), "or"),
    ] {
        words = written.replace_all(&words, regular).into_owned();
    }
    pattern!(
        r"\d{1,3}(?:[ ,]000)+|\d+(?:\^\{\d+\})?|…|\.\.\.|[a-z]+( of)?|([一二三])([つ個度回組位])"
    )
    .replace_all(&words, |found: &Captures| {
        let word = found.get(2).map_or(&found[0], |kanji| kanji.as_str());
        let unit = found.get(3).map_or("", |unit| unit.as_str());
        match [&NUMBERS[..], &KANJI].iter().find_map(|it| it.iter().position(|it| *it == word)) {
            Some(number) => format!("⟨{number}⟩{unit}"),
            None if word.starts_with(char::is_alphabetic) => word.into(),
            None => format!("⟨{word}⟩"),
        }
    })
    .into()
}

/// The pieces of TeX and code in a text, as the parser of formulas takes them.
pub(crate) fn spans(text: &str) -> Vec<String> {
    pattern!("<v>").find_iter(text).map(|span| notation(span.as_str())).collect()
}

/// The text with its marks for TeX and code as the parser of formulas takes them.
pub(crate) fn notation(text: &str) -> String {
    text.replace(['⟨', '⟩'], " ").replace(['⟦', '⟧'], "`")
}
