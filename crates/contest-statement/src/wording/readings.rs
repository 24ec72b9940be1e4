//! The readings of one sentence: as a formula, by one of the known wordings, or clause by clause.

use super::{MOST_SENTENCE_BYTES, Reading, RuleFinder, usual};
use crate::notation::{self, Expr, Op};
use crate::sentence::{self, Phrases, pattern};

impl RuleFinder<'_> {
    pub(super) fn readings(&self, text: &str, splits: usize) -> Vec<Reading> {
        if text.len() > MOST_SENTENCE_BYTES {
            return Vec::new();
        }
        let lead = pattern!(
            r"^(?:(?:here|also|additionally|moreover|furthermore|similarly|besides|in addition|(?:please )?note,? that|in particular|and|that",
            r"|(?:additional|another) constraints?(?: on the input)?:)[, ]+)+|^(?:ここで|ただし|また|なお|さらに),? ?",
            r"|it is (?:also )?guaranteed,? (?:that )?(?:either )?|\bwe have |^either | (?:always )?holds?$| is satisfied$",
            r"|(?:こと)?が(?:制約として)?保証され(?:る|ます|ている|ています)$|が成り立(?:つ|ちます)$|が成立する$"
        );
        let text = &*usual::in_usual_words(&lead.replace_all(text, ""));
        let bare = self.without_ranges_of_indices(text);
        if bare.is_empty() || is_boilerplate(&bare) {
            return vec![Vec::new()];
        }
        let mut found: Vec<Reading> = Vec::new();
        if let Some(formula) = self.formula(&bare) {
            found.push(vec![self.with_sums_over_all_tests(&formula)]);
            found.push(vec![formula]);
        }
        found.extend(self.about_subjects(&bare).unwrap_or_default());
        found.extend(self.about_sum(&bare).unwrap_or_default());
        found.extend(self.about_count(&bare));
        found.extend(self.about_points(&bare));
        found.extend(self.about_letter(&bare));
        found.extend(self.about_graph(&bare).unwrap_or_default());
        let mut found: Vec<_> = found.iter().map(|reading| self.as_rules(reading, false)).collect();
        found.extend(self.formula(text).map(|it| self.as_rules(&[it], true)));
        if found.is_empty() && splits > 0 {
            found.extend(self.conditional(&bare, splits - 1));
            found.extend(self.clauses(&bare, splits - 1));
        }
        found
    }

    /// A sentence that is only TeX, code and words such as "and".
    pub(super) fn formula(&self, text: &str) -> Option<Expr> {
        if let Some(denied) = pattern!("^(.*)(?: does not hold|ではない|でない)$").captures(text)
        {
            return Some(Op::Not.of([self.formula(&denied[1])?]));
        }
        let mut joined = text.trim_end_matches("である").to_owned();
        for (word, sign) in [
            ("かつ", " and "),
            ("または", " or "),
            ("もしくは", " or "),
            (", and ", " and "),
            (", or ", " or "),
        ] {
            joined = joined.replace(word, sign);
        }
        if !pattern!(r"^(?:<v>|[ ,()<>=≤≦≥≧≠＜]|and|or)+$").is_match(&joined) {
            return None;
        }
        let formula = notation::formula(&sentence::notation(&joined), &self.names)?;
        // "`A` and `B` ..." is no condition, whatever follows.
        let is_condition = |part: &Expr| matches!(part, Expr::Apply(op, _) if *op != Op::Tuple);
        let formula = self.with_written_subscripts(&formula);
        formula.clone().conditions().iter().all(is_condition).then_some(formula)
    }

    /// "If `t_i = 1`, then ...".
    fn conditional(&self, text: &str, splits: usize) -> Vec<Reading> {
        let before = pattern!(
            r"^(?:if |when )?(<vs>)(?: holds)?(?:,? then |, |(?:である)?(?:ならば|なら|のとき|とき|の場合)は?,? ?)(.+)$"
        );
        let after = pattern!(r"^(.+?),? (?:if|when|whenever) (<vs>)$");
        let parts = before.captures(text).map(|it| [1, 2].map(|at| it[at].to_owned()));
        let parts =
            parts.or_else(|| after.captures(text).map(|it| [2, 1].map(|at| it[at].to_owned())));
        let is_conditional = pattern!(r"\b(?:if|when|whenever)\b|なら|とき|場合").is_match(text);
        if !is_conditional {
            return Vec::new();
        }
        let Some([guard, rest]) = parts else { return Vec::new() };
        let Some(guard) = self.formula(&guard) else { return Vec::new() };
        let guarded = |reading: &Reading, keeps_ranges| {
            let all = reading.iter().map(|it| Op::Implies.of([guard.clone(), it.clone()]));
            self.as_rules(&all.collect::<Vec<_>>(), keeps_ranges)
        };
        if let Some(branches) =
            pattern!(r"^(.+?)[,;]? (?:and )?(?:otherwise|else),? (.+)$").captures(&rest)
        {
            let branch =
                |guard: Expr, text: &str| Some(Op::Implies.of([guard, self.formula(text)?]));
            let both = branch(guard.clone(), &branches[1])
                .zip(branch(Op::Not.of([guard.clone()]), &branches[2]));
            return Vec::from_iter(both.map(|(one, other)| self.as_rules(&[one, other], false)));
        }
        let readings = self.readings(&rest, splits);
        readings
            .iter()
            .flat_map(|reading| [guarded(reading, false), guarded(reading, true)])
            .collect()
    }

    /// Two sentences that "and" or a comma joins.
    fn clauses(&self, text: &str, splits: usize) -> Vec<Reading> {
        let words =
            pattern!(r"not exceed|no (?:more|greater) than|\bno (?:self|multi|loops|parallel)")
                .replace_all(text, "");
        if pattern!(r"\b(?:if|when|or|not|no)\b|なら|とき|場合|または|ない").is_match(&words)
        {
            return Vec::new();
        }
        let joints = pattern!(
            r"<v>|(,? and |, where |,? as well as (?:that )?|(?:であり|で|かつ),? ?|[,;] ?)"
        );
        for joint in joints.captures_iter(text).filter_map(|found| found.get(1)) {
            let Some(first) = self.readings(&text[..joint.start()], 0).into_iter().next() else {
                continue;
            };
            let rests = self.readings(&text[joint.end()..], splits);
            if !rests.is_empty() {
                return rests.into_iter().map(|rest| [&first[..], &rest].concat()).collect();
            }
        }
        Vec::new()
    }

    /// Drops "for all `i`" and "(`1 <= i <= N`)". What holds for some indices is taken for all.
    fn without_ranges_of_indices(&self, text: &str) -> String {
        let range = pattern!(
            r"\(([^()]*)\)",
            r"|\bfor (?:all|each|every|any)? ?(?:integers? |pairs? (?:of integers )?)?(<ms>)(?: (?:such that|with|satisfying) (<ms>))?,?",
            r"|(?:(<ms>)を満たす)?(?:全ての|すべての|任意の|各)?(?:整数)?(<ms>)(?:について|に対して|に対し),?"
        );
        let shorter = range.replace_all(text, |found: &regex_lite::Captures| {
            let is_range = |group: regex_lite::Match| {
                let written = sentence::notation(group.as_str());
                notation::formula(&written, &self.names).is_some_and(|it| {
                    // In parentheses, `(i, j)` and `(N - i)` are no ranges.
                    let is_comparison =
                        pattern!(r"[<>=≤≦≠]|\\(?:[lg][et]|ne|in)").is_match(&written);
                    self.is_about_indices(&it) && (is_comparison || found.get(1).is_none())
                })
            };
            if found.iter().skip(1).flatten().all(is_range) {
                String::new()
            } else {
                found[0].into()
            }
        });
        let shorter = pattern!(r"⟨(?:\\[ ,;]|\\quad|[ ~])*⟩").replace_all(&shorter, "");
        sentence::tidy(&shorter)
    }
}

/// Sentences that rule out nothing which could be generated.
fn is_boilerplate(text: &str) -> bool {
    let mut phrases = Phrases::new(text);
    let integers = pattern!(
        r"\b(?:values?|numbers?|inputs|every|numerical|numeric|provided|consists?|only|as|these|other)\b|される|からなる|に含まれる|数値|値|数|中"
    );
    let other = pattern!(
        r"^(?:each|every|all) quer(?:y|ies) (?:is|are) (?:given )?(?:in|of) (?:one of |either of )?the (?:<m> )?(?:formats?|forms?)\b(?:[a-z ,]|<c>)*$",
        r"|^各?クエリは(?:<cs>|問題文中?の|上記の)の?(?:いずれかの形式|形式のいずれか)(?:で与えられる|である)?$",
        r"|^<m> (?:denotes|represents|is) the length of (?:the |a )?(?:string )?<m>$",
        r"|^⟨\|[^⟩]*⟩は(?:文字列)?<m>の長さ(?:を表す|を表します|である)?$"
    );
    let is_about_integers = phrases.remove(pattern!("integers?|整数"));
    // "The graph may have self-loops" allows more, and so rules nothing out.
    let allows = pattern!(
        r"\bnot necessarily\b|\b(?:may|might) (?:be|have|contain|exist)\b|とは限(?:らない|りません)$|かもしれ(?:ない|ません)$|(?:可能性|こと|場合)[がも]あ(?:る|ります)$"
    );
    let goes_on = pattern!(
        r"\b(?:but|however|only|most|least|up to|if|when|and (?:is|has|does)|which|that)\b|\b(?:is|are) (?:an?|simple|connected)\b|が,|ただし|であり|で,"
    );
    let only_allows = allows.is_match(text) && !goes_on.is_match(text);
    other.is_match(text) || only_allows || is_about_integers && phrases.has_only(integers)
}
