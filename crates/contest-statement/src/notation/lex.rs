//! Splits TeX or plain notation into tokens, and drops what only affects looks.

use super::HUGE;
use crate::sentence::pattern;

/// Longer formulas are refused, which also bounds how deeply they nest.
const MOST_TOKENS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    Number(i128),
    /// Letters, digits and primes. In TeX this may be a product, as `NM` is.
    Word(String),
    /// What stands in quotes, in backticks or in typewriter type.
    Text(String),
    /// One of the first spellings in [`SYMBOLS`].
    Symbol(&'static str),
    Unknown(String),
    Space,
}

/// Each symbol, and then its other spellings. Where one spelling starts another, it comes later.
const SYMBOLS: &[&[&str]] = &[
    &["=>", "\\implies", "\\Rightarrow", "\\Longrightarrow", "\\rightarrow", "⇒", "⟹"],
    &["<=", "\\le", "\\leq", "\\leqq", "\\leqslant", "≤", "≦", "⩽"],
    &[">=", "\\ge", "\\geq", "\\geqq", "\\geqslant", "≥", "≧", "⩾"],
    &["!=", "\\ne", "\\neq", "\\not=", "\\not =", "≠"],
    &["<", "\\lt", "＜"],
    &[">", "\\gt", "＞"],
    &["==", "=", "＝"],
    &["...", "\\dots", "\\ldots", "\\cdots", "\\vdots", "\\ddots", "\\dotsc", "\\dotsb", "\\dotso"],
    &["...", "…", "⋯", "⋮", "︙", "・・・", "‥", "..", ":", "："],
    &["*", "\\times", "\\cdot", "×", "⋅", "·", "＊"],
    &["-", "−", "–", "－"],
    &["%", "\\bmod", "\\mod"],
    &["|", "\\lvert", "\\rvert", "\\vert"],
    &["\\{", "\\lbrace"],
    &["\\}", "\\rbrace"],
    &["\\frac", "\\dfrac", "\\tfrac"],
    &["\\sum", "\\Sigma", "∑", "Σ"],
    &["\\in", "∈"],
    &["\\land", "\\wedge"],
    &["\\lor", "\\vee"],
    &["(", "（"],
    &[")", "）"],
    &[",", "、", "，"],
    &["\\equiv", "≡"],
    &["\\pmod"],
    &["\\binom", "\\dbinom"],
    &["\\lfloor"],
    &["\\rfloor"],
    &["+"],
    &["\\lceil"],
    &["\\rceil"],
    &["/", "\\div", "÷"],
    &["^"],
    &["_"],
    &["{"],
    &["}"],
    &["["],
    &["]"],
];

const SPACES: &[&str] = &["\\ ", "\\,", "\\;", "\\:", "\\quad", "\\qquad", "\\enspace", "~"];
const IGNORED: &[&str] = &[
    "$",
    "\\!",
    "\\left",
    "\\right",
    "\\big",
    "\\bigl",
    "\\bigr",
    "\\Big",
    "\\Bigl",
    "\\Bigr",
    "\\biggl",
    "\\biggr",
    "\\nolimits",
    "\\displaystyle",
    "\\textstyle",
    "\\limits",
];
/// Commands that set their argument in another type.
const FONTS: &[&str] = &[
    "\\mathrm",
    "\\text",
    "\\textrm",
    "\\operatorname",
    "\\mathop",
    "\\mathit",
    "\\textit",
    "\\mathbf",
    "\\textbf",
    "\\mathsf",
    "\\rm",
    "\\it",
    "\\bf",
];
const WORDS: &[&str] = &["\\min", "\\max", "\\ell", "\\alpha", "\\beta", "\\theta", "\\lambda"];

pub(crate) fn tokens(text: &str) -> Option<Vec<Token>> {
    let mut lexer = Lexer { rest: text, tokens: Vec::new(), open_braces: Vec::new() };
    while !lexer.rest.is_empty() && lexer.tokens.len() <= MOST_TOKENS {
        lexer.step()?;
    }
    lexer.rest.is_empty().then_some(lexer.tokens)
}

struct Lexer<'a> {
    rest: &'a str,
    tokens: Vec<Token>,
    /// For each open brace, whether it belongs to a font, so that its partner is dropped too.
    open_braces: Vec<bool>,
}

impl<'a> Lexer<'a> {
    /// Reads one token, or skips what only affects looks. `None` if a quote or brace never closes.
    fn step(&mut self) -> Option<()> {
        if self.skip_styling() {
            return Some(());
        }
        let token = self.token()?;
        if token == Token::Symbol("{") {
            self.open_braces.push(false);
        } else if token == Token::Symbol("}") {
            let closes_font = self.open_braces.pop() == Some(true);
            if closes_font {
                return Some(());
            }
        }
        self.tokens.push(token);
        Some(())
    }

    /// Skips one command for size or type, and says whether there was one.
    fn skip_styling(&mut self) -> bool {
        if self.eat(IGNORED).is_some() {
            return true;
        }
        if self.eat(&["{\\rm", "{\\it", "{\\bf"]).is_some() {
            self.take_while(char::is_whitespace);
            self.open_braces.push(true);
            return true;
        }
        if self.eat(FONTS).is_some() {
            self.take_while(char::is_whitespace);
            if self.eat(&["{"]).is_some() {
                self.open_braces.push(true);
            }
            return true;
        }
        false
    }

    fn token(&mut self) -> Option<Token> {
        let first = self.rest.chars().next()?;
        if first.is_ascii_digit() {
            return Some(self.number());
        }
        if first.is_ascii_alphabetic() {
            let word = self.take_while(|c| c.is_ascii_alphanumeric() || c == '\'');
            return Some(Token::Word(word.into()));
        }
        if first.is_whitespace() {
            self.take_while(char::is_whitespace);
            return Some(Token::Space);
        }
        if first == '"' {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
            let text = strings.next()?.ok()?;
            self.rest = &self.rest[strings.byte_offset()..];
            return Some(Token::Text(text));
        }
        if self.eat(&["`"]).is_some() {
            return Some(Token::Text(self.until('`')?.trim().into()));
        }
        if self.eat(&["\\texttt{", "\\mathtt{"]).is_some() {
            return Some(Token::Text(self.until('}')?.replace('\\', "")));
        }
        if self.eat(&["\\hspace{", "\\phantom{", "\\hphantom{"]).is_some() {
            self.until('}')?;
            return Some(Token::Space);
        }
        if self.eat(SPACES).is_some() {
            return Some(Token::Space);
        }
        if let Some(command) = self.eat(WORDS) {
            return Some(Token::Word(command[1..].into()));
        }
        for spellings in SYMBOLS {
            if self.eat(spellings).is_some() {
                return Some(Token::Symbol(spellings[0]));
            }
        }
        self.rest = &self.rest[first.len_utf8()..];
        let command = self.take_while(|c| first == '\\' && c.is_ascii_alphabetic());
        Some(Token::Unknown(format!("{first}{command}")))
    }

    /// Reads `200{,}000`, `200 \ 000`, `200_000` and `200,000` as one number, but `1,100` as two.
    fn number(&mut self) -> Token {
        if let Some(number) = self.scientific_number() {
            return Token::Number(number);
        }
        // A list does not end an upper limit, so there `1,500` is one number too.
        let last = self.tokens.iter().rfind(|token| **token != Token::Space);
        let is_limit = matches!(last, Some(Token::Symbol("<" | "<=")));
        if is_limit && pattern!(r"^\d{1,3}(?:,\d{3})+\s*$").is_match(self.rest) {
            let digits = std::mem::take(&mut self.rest).trim().replace(',', "");
            return Token::Number(digits.parse().unwrap_or(HUGE).min(HUGE));
        }
        let mut digits = self.take_while(|c| c.is_ascii_digit()).to_owned();
        let group =
            pattern!(r"^(?:(?:\{,\}|_| *\\[ ,;] *|[~\u{2009}])(\d{3})|[ ,](0\d\d))(?:$|\D)");
        while let Some(found) = group.captures(self.rest)
            && let Some(group) = found.get(1).or(found.get(2))
        {
            digits += group.as_str();
            self.rest = &self.rest[group.end()..];
        }
        Token::Number(digits.parse().unwrap_or(HUGE).min(HUGE))
    }

    /// Reads `2e5` and `1.5 \times 10^5`, if they are whole numbers.
    fn scientific_number(&mut self) -> Option<i128> {
        let found = pattern!(
            r"^(\d+)(?:\.(\d+))?[eE]\+?(\d+)",
            r"|^(\d+)\.(\d+)\s*(?:\\times|\\cdot|[×*·⋅])\s*10\s*\^\s*(?:\{\s*(\d+)\s*\}|(\d+))"
        )
        .captures(self.rest)?;
        let part = |groups: &[usize]| {
            groups.iter().find_map(|at| found.get(*at)).map_or("", |it| it.as_str())
        };
        let (whole, fraction) = (part(&[1, 4]), part(&[2, 5]).trim_end_matches('0'));
        let zeros =
            part(&[3, 6, 7]).parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        self.rest = &self.rest[found[0].len()..];
        Some(digits.saturating_mul(10_i128.saturating_pow(zeros)).min(HUGE))
    }

    /// Skips the first of `spellings` that comes next. `\le` is not the start of `\left`.
    fn eat(&mut self, spellings: &[&'static str]) -> Option<&'static str> {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        for spelling in spellings {
            let Some(rest) = self.rest.strip_prefix(spelling) else { continue };
            if spelling.ends_with(is_letter) && rest.starts_with(is_letter) {
                continue;
            }
            self.rest = rest;
            return Some(spelling);
        }
        None
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn until(&mut self, end: char) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_once(end)?;
        Some(taken)
    }
}
