//! What a statement's words say about how an answer is judged, in Japanese or in English.

use contest_statement::sentence::{self, Regex, pattern};
use contest_statement::{Block, Part, Section};
use contest_workspace::suite::Rule;

// Sentences are matched in their plain spelling.

const INTERACTIVE: &str = "(インタラクティブ|リアクティブ)(な|形式の?)?(問題|課題|タスク)\
    |(interactive|reactive) (task|problem)|flush (the )?standard output|出力をflush";
const NOT_INTERACTIVE: &str =
    "(問題|課題|タスク)では(あり|な)|not an? (interactive|reactive)|non-interactive";

/// A heuristic contest gives a score for any valid output, and a visualiser to look at it.
const SCORED: &str = "ビジュアライザ|visuali[sz]er";

const WHICHEVER: &str = "(どれ|いずれ|どちら|どの.{1,20}|何)を(出力し|答え)ても";

/// Wordings that free the answer wherever they stand.
const SEVERAL: &[&str] = &[
    WHICHEVER,
    "(いずれか|どれか|任意の|好きな)(ものを)?(ひとつ|一つ|1つ)を?(出力|答え)",
    "(ひとつ|一つ|1つ|一例|1例)を?(求め|構成し|構築し|示し|示せ|見つけ|挙げ)",
    "(ような|満たす|存在する).*(ひとつ|一つ|1つ|一例|1例)を?出力",
    "(任意の|好きな|どのような|どんな|どの)(順|順番|順序)で出力",
    r"\b(print|output|report)(ing)? any\b",
    r"\bany (one|output|answer|solution|of (them|these|those|which))\b.* (accepted|correct|acceptable|allowed)",
    r"\b(find|print|output|construct|show|present|give) one (such|way|possible|solution|example|of them)\b",
    r"\b(construct|find|show) one( if|$)",
];

/// Wordings that do so in the section on output; elsewhere they are usually about the task's story.
const SEVERAL_IN_OUTPUT: &[&str] = &[
    "(順|順番|順序)は(問わ|問いま|任意|自由|どのよう|どう)",
    "複数.*(どれ|いずれ|どちら|どの).*(構いま|構わ|かま[いわ]|よい|良い|正解|正答)",
    r"\b(print|output|printed|listed)\b.* in any order",
    r"\b(if|when|case)\b.*\b(multiple|more than one|several)\b.*\b(any|either)\b",
    r"\border\b.* does not matter",
];

/// Wordings under a sample that admit another answer than the one shown.
const OTHER_ANSWERS: &str = "も(正解|正答)(と|に|で)|(also|as well) (be )?(accepted|considered correct)\
    |(accepted|considered correct),? (too|as well)";

/// "Print one integer that represents the count" and "do not print any spaces" free nothing.
const LOOKALIKE: &str =
    r"を表す(整数|実数|数)|(not|n't|never|without)( need to| have to)? (print|output)";

/// A sentence with this is about a tolerance, even if it says that "any" such answer is accepted.
const ERROR: &str = r"誤差|\b(absolute|relative)\b.*\b(error|difference)|\berror of\b";
const VERDICT: &str = "正解|正答|許容|認め|accept|correct|judged|allowed|tolera";
const ANY_CASE: &str = "大文字.*区別(しない|しません|されない|されません)|case-insensitive";

/// The sentences of a statement, in all of its languages.
pub struct Wording(Vec<Sentence>);

struct Sentence {
    part: Part,
    text: String,
}

impl Wording {
    pub fn of<'a>(sections: impl Iterator<Item = &'a Section>) -> Self {
        let mut sentences = Vec::new();
        for section in sections {
            let part = section.part();
            for block in &section.blocks {
                let (Block::Text(text) | Block::Item { text, .. }) = block else { continue };
                for written in text.lines().flat_map(sentence::split) {
                    sentences.push(Sentence { part, text: sentence::plain(written) });
                }
            }
        }
        Self(sentences)
    }

    pub fn is_interactive(&self) -> bool {
        let denial = pattern!(NOT_INTERACTIVE);
        self.matching(pattern!(INTERACTIVE)).any(|sentence| !denial.is_match(&sentence.text))
    }

    pub fn is_scored(&self) -> bool {
        self.matching(pattern!(SCORED)).next().is_some()
    }

    pub fn rule(&self) -> Rule {
        let says = |pattern: &'static Regex, is_about: fn(Part) -> bool| {
            self.matching(pattern).any(|sentence| is_about(sentence.part))
        };
        let is_output = |part| part == Part::Output;
        let exception = pattern!(ERROR, "|", LOOKALIKE);
        let frees = |pattern: &'static Regex, is_about: fn(Part) -> bool| {
            let mut sentences = self.matching(pattern);
            sentences.any(|sentence| is_about(sentence.part) && !exception.is_match(&sentence.text))
        };
        if frees(pattern!(&SEVERAL.join("|")), is_statement)
            || frees(pattern!(&SEVERAL_IN_OUTPUT.join("|")), is_output)
        {
            Rule::Unchecked
        } else if let Some(rule) = self.tolerance() {
            rule
        } else if says(pattern!(ANY_CASE), is_output) {
            Rule::IgnoreCase
        } else if frees(pattern!(OTHER_ANSWERS, "|", WHICHEVER), |part| part == Part::Other) {
            Rule::Unchecked
        } else {
            Rule::Lines
        }
    }

    fn tolerance(&self) -> Option<Rule> {
        let verdict = pattern!(VERDICT);
        let is_about_answers = |sentence: &&Sentence| {
            sentence.part == Part::Output
                || is_statement(sentence.part) && verdict.is_match(&sentence.text)
        };
        let mut sentences = self.matching(pattern!(ERROR)).filter(is_about_answers);
        sentences.find_map(|Sentence { text, .. }| {
            let names = |words: [&str; 2]| words.iter().any(|word| text.contains(word));
            let rule = match (names(["絶対", "absolute"]), names(["相対", "relative"])) {
                (true, false) => Rule::absolute,
                (false, true) => Rule::relative,
                _ => Rule::float,
            };
            small_number(text).map(rule)
        })
    }

    fn matching(&self, pattern: &'static Regex) -> impl Iterator<Item = &Sentence> + use<'_> {
        self.0.iter().filter(move |sentence| pattern.is_match(&sentence.text))
    }
}

fn is_statement(part: Part) -> bool {
    matches!(part, Part::Story | Part::Input | Part::Output)
}

/// The first number below 1 that is written like `10^{-6}`, `5 \times 10^{-7}`, `1e-9` or `0.001`.
fn small_number(sentence: &str) -> Option<f64> {
    let text = sentence.replace([' ', '{', '}', '(', ')'], "");
    let power = r"(?:([\d.]+)(?:\\times|\\cdot|×|\*))?10\^(-\d+)";
    let found = pattern!(power, r"|\d[\d.]*e-\d+|\d+\.\d+").captures(&text)?;
    let number = match found.get(2) {
        Some(exponent) => {
            format!("{}e{}", found.get(1).map_or("1", |factor| factor.as_str()), exponent.as_str())
        }
        None => found[0].into(),
    };
    number.parse().ok().filter(|number| (f64::MIN_POSITIVE..1.0).contains(number))
}
