//! What a statement's words say about how an answer is judged.
//!
//! Sentences are matched in their plain spelling. Each list has its Japanese wordings first, then
//! the English ones, and then the Russian.

use contest_statement::sentence::{self, Regex, pattern};
use contest_statement::{Block, Part, Section};
use contest_workspace::suite::{Goal, Rule};

const WHICHEVER: &str = "(どれ|いずれ|どちら|どの.{1,20}|何)を(出力し|答え)ても";

/// A sentence with this is about a tolerance, even if it says that "any" such answer is accepted.
const ERROR: &str = r"誤差|\b(absolute|relative)\b.*\b(error|difference|precision)|\berror of\b|погрешност|относительная ошибка";

/// Wordings that free the answer wherever they stand.
fn several() -> &'static Regex {
    pattern!(
        WHICHEVER,
        "|(いずれか|どれか|任意の|好きな)(ものを)?(ひとつ|一つ|1つ)を?(出力|答え)",
        "|(ひとつ|一つ|1つ|一例|1例)を?(求め|構成し|構築し|示し|示せ|見つけ|挙げ)",
        "|(ような|満たす|存在する).*(ひとつ|一つ|1つ|一例|1例)を?出力",
        "|(任意の|好きな|どのような|どんな|どの)(順|順番|順序)で出力",
        r"|\b(print|output|report)(ing)? any(one)?\b",
        r"|\bany (one|output|answer|solution|of (them|these|those|which))\b.* (accepted|correct|acceptable|allowed)",
        r"|\b(find|print|output|construct|show|present|give) one (such|way|possible|solution|example|of them)\b",
        r"|\b(construct|find|show) one( if|$)",
        r"|\b(find|construct) any (such|valid|suitable|possible|of them)\b",
        "|(выведите|вывести) люб"
    )
}

/// Wordings that do so in the section on output; elsewhere they are usually about the task's story.
fn several_in_output() -> &'static Regex {
    pattern!(
        "(順|順番|順序)は(問わ|問いま|任意|自由|どのよう|どう)",
        "|複数.*(どれ|いずれ|どちら|どの).*(構いま|構わ|かま[いわ]|よい|良い|正解|正答)",
        "|最[小大]化?(する|である)必要は(あり|な)",
        r"|\b(print|output|printed|listed|should contain)\b.* in (any|arbitrary) order",
        r"|\b(if|when|in case)( \S+){0,5} (multiple|more than one|several|many)\b.*\b(any|either)\b( [^c]|$|,)",
        r"|\border\b.* does not matter",
        r"|(not|n't) (have|need|required|necessary) to (be )?(minimi|maximi|minimum|minimal)",
        "|в любом порядке"
    )
}

/// Wordings that ask for something with given properties. That frees the answer too, unless the
/// statement [`picks_one`].
fn construction() -> &'static Regex {
    pattern!(
        "(構成|構築)(せよ|して(くだ|下)さい)",
        r"|(^|, |please |task is to |you (need|have) to )(construct|(print|output|find|show) (an?|one)( \w+)? ",
        r"(way|solution|strategy|sequence|permutation|assignment|arrangement|placement|coloring|partition|matrix|grid|graph|tree))\b",
        r"( of \w+)?( to |.* (that|which) (maximi|minimi|satisf|achiev|meet|make|sort)|.* satisfying|.* (so|such) that)",
        r"|^construct (an?|such) "
    )
}

/// The same, where the section on output only puts conditions on what is printed.
fn conditions_on_output() -> &'static Regex {
    pattern!(
        "を満た(す必要が|している必要が|さなければ|さなくては)",
        r"|\b(must|should|needs? to|has to|have to) (all )?(satisfy|meet|hold|be (satisfied|met|true|(pairwise )?distinct))",
        r"|\b(print|output) your (solution|construction|placement|arrangement)",
        r"|(considered|judged( as)?) correct (if|when).*(satisf|meets)"
    )
}

fn picks_one() -> &'static Regex {
    pattern!(
        r"一意|辞書順|ただ(一|1)[つ通]|\bunique(ly)?\b|lexicographically (smallest|largest|m..im|earliest|least|greatest)"
    )
}

/// Wordings under a sample that admit another answer than the one shown.
fn other_answers() -> &'static Regex {
    pattern!(
        WHICHEVER,
        "|も(正解|正答)(と|に|で)|(also|as well) (be )?(accepted|considered correct)",
        "|(accepted|considered correct),? (too|as well)"
    )
}

/// Sentences that look as if they freed the answer: "print one integer that represents the count",
/// "do not print any spaces", "if the two are equal, print one of them".
fn lookalike() -> &'static Regex {
    pattern!(
        ERROR,
        "|を表す(整数|実数|数)|(2つ|二つ|両者|両方).{0,8}が(等しい|同じ)(とき|場合|なら).{0,8}(どちらか|いずれか)",
        r"|(not|n't|never|without)( need to| have to)? (print|output)",
        r"|\bif (the two( \w+)?|both( \w+)?|they) are (equal|the same|identical),? .*(one|either|any) of (them|the two)",
        r"|\b(print|output) any (letter|character)s? in any case|\b(whose|that the|where the) [a-z]-?th\b"
    )
}

fn any_case() -> &'static Regex {
    pattern!(
        "大文字.*区別(しない|しません|されない|されません)|大文字.*小文字.*(どちら|いずれ|問い?[わま])",
        r"|case[- ]?insensitive|not case[- ]sensitive|\bin (any|either|arbitrary) (letter )?(case|register)\b",
        r"|\b(may|can)\b.*\b(either|any|both)\b.*\b(upper.{0,5} (or|and) (in )?lower|lower.{0,5} (or|and) (in )?upper)",
        r"|\bcase\b.{0,20} does(n't| not) matter|(любом|произвольном) регистре"
    )
}

/// The sentences of a statement, in all of its languages.
pub struct Wording {
    sentences: Vec<Sentence>,
    /// In lower case, one a line.
    headings: String,
}

struct Sentence {
    part: Part,
    text: String,
}

/// The parts that set the task.
const TASK: &[Part] = &[Part::Story, Part::Input, Part::Output];
const ANYWHERE: &[Part] = &[Part::Story, Part::Constraints, Part::Input, Part::Output, Part::Other];

impl Wording {
    pub fn of(versions: &[Vec<Section>]) -> Self {
        let mut wording = Self { sentences: Vec::new(), headings: String::new() };
        for section in versions.iter().flatten() {
            wording.headings += &(section.heading.to_lowercase() + "\n");
            let part = section.part();
            for block in &section.blocks {
                let (Block::Text(text) | Block::Item { text, .. }) = block else { continue };
                for written in text.lines().flat_map(sentence::split) {
                    wording.sentences.push(Sentence { part, text: sentence::plain(written) });
                }
            }
        }
        wording
    }

    pub fn is_interactive(&self) -> bool {
        let interactive = pattern!(
            "(インタラクティブ|リアクティブ)(な|形式の?)?(問題|課題|タスク)|出力をflush",
            "|(interactive|reactive) (task|problem)|problem is interactive|flush (the )?standard output",
            "|интерактивная задача"
        );
        let denial = pattern!(
            "(問題|課題|タスク)では(あり|な)|not an? (interactive|reactive)|non-interactive"
        );
        self.headings.lines().any(|heading| heading == "interaction")
            || self.matching(interactive, ANYWHERE).any(|text| !denial.is_match(text))
    }

    /// A heuristic task gives a score for any valid output, and usually tools to work it out.
    pub fn is_heuristic(&self) -> bool {
        let is_mentioned = |pattern: &'static Regex| {
            pattern.is_match(&self.headings) || self.says(pattern, ANYWHERE)
        };
        let sure_sign = pattern!(
            "ビジュアライザ|ヴィジュアライザ|ローカルテスタ|テストケース(の|における|での|で得た)(得点|点数|スコア)の(合計|総和|和|平均)",
            r"|visuali[sz]er|local tester|submission.*\b(total|sum|average)\b.* scores? .*test ?cases?"
        );
        // An ordinary task's story may have any one of these.
        let signs = [
            pattern!(r"(?m)^(得点|採点|スコア|評価|scor(e|ing)$|evaluation$)")
                .is_match(&self.headings),
            is_mentioned(pattern!(
                "入力生成|(入力|テストケース)の?(ジェネレータ|生成)|input generat|test ?case generat"
            )),
            is_mentioned(pattern!(
                r"ヒューリスティック|(絶対|相対評価)スコア|heuristic|\b(absolute|relative) score"
            )),
            self.goal().is_some(),
        ];
        is_mentioned(sure_sign) || signs.into_iter().filter(|is_there| *is_there).count() > 1
    }

    /// Which way a heuristic task's score is better, if the statement says.
    pub fn goal(&self) -> Option<Goal> {
        let least = pattern!(
            "(得点|スコア|点数)[はが]?(低|小さ|少な)(い|ければ.{1,4}い)(ほど|方が|ほうが)(良|よ|い)|全参加者中の最小",
            r"|the (lower|smaller) (the|your) (\w+ )?score|(lower|smaller) (\w+ )?scores? (is|are) better",
            r"|lowest (\w+ )?score (among|of) all|\bmin\}* ?[/{]\S*your"
        );
        let most = pattern!(
            "(得点|スコア|点数)[はが]?(高|大き)い(ほど|方が|ほうが)|全参加者中の最大|最も高い得点|最高得?点|高い得点|高得点",
            "|(得点|スコア|点数)(を|が)(最大化|(できるだけ|出来るだけ|なるべく)(高|大き))|(得点|点数)の(合計|総和|和)が.{0,12}得点",
            r"|the (higher|larger) (the|your) (\w+ )?score|(higher|highest|high) (\w+ )?score|maximi[sz]e (the|your) (\w+ )?score",
            r"|score of (a|the|your) submission is the (total|sum)"
        );
        // Where less is better, the ranking still speaks of the highest relative score.
        if self.says(least, ANYWHERE) {
            Some(Goal::Min)
        } else if self.says(most, ANYWHERE) {
            Some(Goal::Max)
        } else {
            None
        }
    }

    /// `answers` are those of the samples.
    pub fn rule(&self, answers: &[&str]) -> Rule {
        let frees =
            |pattern, parts| self.matching(pattern, parts).any(|text| !lookalike().is_match(text));
        let is_decision = |word: &str| ["yes", "no"].contains(&&*word.to_lowercase());
        let words: Vec<_> = answers.iter().flat_map(|answer| answer.split_whitespace()).collect();
        // Where a sample has a "yes" and nothing with it, there is nothing to choose.
        let only_decides = words.iter().all(|word| is_decision(word))
            && words.iter().any(|word| word.eq_ignore_ascii_case("yes"));
        // Where each line is one number, a count or a cost is asked for, and not what has it.
        let is_number = |line: &str| line.trim().parse::<i128>().is_ok();
        let only_counts =
            !words.is_empty() && answers.iter().flat_map(|answer| answer.lines()).all(is_number);
        let is_free = frees(several(), TASK) || frees(several_in_output(), &[Part::Output]);
        let is_constructed = (frees(construction(), TASK)
            || frees(conditions_on_output(), &[Part::Output]))
            && !self.says(picks_one(), TASK);
        if is_free && !only_decides {
            Rule::Unchecked
        } else if let Some(rule) = self.tolerance() {
            rule
        } else if is_constructed && !only_decides && !only_counts {
            Rule::Unchecked
        } else if self.says(any_case(), &[Part::Output]) {
            Rule::IgnoreCase
        } else if frees(other_answers(), &[Part::Other]) {
            Rule::Unchecked
        } else {
            Rule::Lines
        }
    }

    fn tolerance(&self) -> Option<Rule> {
        let verdict = pattern!("正解|正答|許容|認め|accept|correct|judged|allowed|tolera");
        let in_output = self.matching(pattern!(ERROR), &[Part::Output]);
        let elsewhere = self.matching(pattern!(ERROR), TASK).filter(|text| verdict.is_match(text));
        in_output.chain(elsewhere).find_map(|text| {
            let is_absolute = pattern!("絶対|absolute|абсолютн").is_match(text);
            let is_relative = pattern!("相対|relative|относительн").is_match(text);
            let rule = match (is_absolute, is_relative) {
                (true, false) => Rule::absolute,
                (false, true) => Rule::relative,
                _ => Rule::float,
            };
            small_number(text).map(rule)
        })
    }

    fn says(&self, pattern: &'static Regex, parts: &'static [Part]) -> bool {
        self.matching(pattern, parts).next().is_some()
    }

    fn matching(
        &self,
        pattern: &'static Regex,
        parts: &'static [Part],
    ) -> impl Iterator<Item = &str> {
        let sentences = self.sentences.iter().filter(|sentence| parts.contains(&sentence.part));
        sentences.map(|sentence| &*sentence.text).filter(|text| pattern.is_match(text))
    }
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
