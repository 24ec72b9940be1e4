//! What a sentence says of texts: their lengths and their letters.

use super::amounts::Limit;
use super::rewrite::{DIGITS, single_letters};
use super::{Reading, RuleFinder};
use crate::notation::{Expr, Op};
use crate::sentence::{Phrases, pattern};

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl RuleFinder<'_> {
    /// Options of one letter each may be the whole text, or what its letters are: two readings.
    pub(super) fn describe_texts(
        &self,
        subjects: &[Expr],
        phrases: &mut Phrases,
        is_length: bool,
        is_letter: bool,
    ) -> Option<Vec<Reading>> {
        let for_each =
            |rule: &dyn Fn(Expr) -> Expr| subjects.iter().cloned().map(rule).collect::<Vec<_>>();
        let whole = |subject: Expr| {
            let with_letters = self.with_letters(&subject);
            with_letters.sides(&[Op::Char]).map_or(subject, |[text, _]| text.clone())
        };
        let length = |subject| Op::Size.of([whole(subject)]);
        let is_string = is_letter
            || pattern!(
                r"\bstrings?\b|consist|contain|each character|文字列|からな|から成|構成|各文字"
            )
            .is_match(phrases.rest());
        let mut rules = Vec::new();

        let arranged = pattern!(
            r"permutation of ⟦([^⟧]*)⟧|⟦([^⟧]*)⟧(?:を並[びべ]替え(?:た|て得られる)|の並[びべ]替え)"
        );
        if let Some([letters]) = phrases.take(arranged).as_deref() {
            let count = Expr::Number(letters.chars().count() as i128);
            rules.extend(for_each(&|it| Op::Letters.of([it, Expr::Text(letters.clone())])));
            rules.extend(for_each(&|it| Op::Equal.of([length(it), count.clone()])));
            rules.extend(for_each(&|it| Op::Distinct.of([Op::Char.of([it, Expr::Every])])));
        }
        let is_equal = pattern!(r"(?:the )?(?:same|equal) lengths?|長さ[がの]等しい|同じ長さ");
        let mut has_equal_lengths = phrases.remove(is_equal);
        if is_length && !has_equal_lengths {
            has_equal_lengths =
                phrases.remove(pattern!(r"\bequal(?: and|$)|the same|^ ?等し[いく]"));
        }
        if has_equal_lengths {
            if subjects.len() < 2 {
                return None;
            }
            let lengths = for_each(&length);
            rules.extend(lengths.windows(2).map(|pair| Op::Equal.of(pair)));
        }
        phrases.remove(pattern!(r"<m> (?:kinds|types) of|<m>種類の"));
        if !self.spelled.is_empty() {
            phrases.remove(pattern!(
                r"grid with <m> rows and <m> columns|<m>行<m>列の(?:グリッド|マス目)"
            ));
        }
        if is_length
            || pattern!("(?:even|odd)[ -]length|長さ[がは]?[偶奇]数|[偶奇]数長")
                .is_match(phrases.rest())
        {
            rules.extend(self.remainders(&for_each(&length), phrases)?);
        }
        let mut letters = letter_ranges(phrases)?;
        let mut limits = self.limits(phrases)?;
        let exact = pattern!(
            r"length(?: of| is|-)? ?(<m>)|(<m>)[ -](?:characters?|letters?)\b|長さ[はが]?(<m>)|(<m>)文字"
        );
        let mut exact = phrases.take(exact);
        if is_length && exact.is_none() {
            exact = phrases.take(pattern!("(<m>)"));
        }
        if let Some(exact) = exact {
            limits.push(Limit::exactly(self.term(&exact[0])?));
        }
        // An integer is a text only because it is huge, and its limits are not on its length.
        let is_integer = phrases.remove(pattern!(r"\bintegers?\b|整数"));
        let limited = |it| if is_integer { it } else { length(it) };
        rules.extend(limits.iter().flat_map(|limit| for_each(&|it| limit.on(&limited(it)))));

        letters += &letter_classes(phrases);
        let mut options = Vec::new();
        while let Some(more) = self.options(phrases) {
            options.extend(more);
        }
        phrases.remove(pattern!(
            r"\b(?:strings?|consist(?:s|ing)?|contain(?:s|ing)? only|composed|only|solely|lengths?|english|letters?|alphabets?|characters?|or|non-?empty|long)\b",
            "|文字列|各文字|文字|長さ|のみ|だけ|から(?:な[るり]|成[るり]|構成され(?:る|ている))|で構成され(?:る|ている)|および|及び|または|もしくは|空でない|半角|[と・列]"
        ));
        let mut readings = Vec::new();
        if letters.is_empty() && !options.is_empty() && !is_string {
            let words: Option<Vec<_>> =
                options.iter().map(|it| it.as_word().map(Expr::Text)).collect();
            readings.extend(
                words.map(|words| for_each(&|it| Op::In.of([it, Op::Set.of(words.clone())]))),
            );
        }
        if let Some(listed) = single_letters(&options) {
            let is_single = !is_string && !letters.is_empty() && limits.is_empty();
            letters.extend(listed.chars().filter(|it| !letters.contains(*it)).collect::<Vec<_>>());
            let mut alphabet =
                for_each(&|it| Op::Letters.of([whole(it), Expr::Text(letters.clone())]));
            if letters.is_empty() {
                alphabet.clear();
            }
            if is_single {
                readings.push(
                    [alphabet.clone(), for_each(&|it| Op::Equal.of([length(it), Expr::Number(1)]))]
                        .concat(),
                );
            }
            readings.push(alphabet);
        }
        Some(readings.into_iter().map(|reading| [rules.clone(), reading].concat()).collect())
    }
}

/// Takes out "`a` through `e`" and "`1`, `2`, ..., `9`", and returns those letters.
fn letter_ranges(phrases: &mut Phrases) -> Option<String> {
    let range = pattern!(
        r"(?:(?:digits|letters) )?(?:from |between )?⟦(\w)⟧(?: through | to |から|, ?(?:⟦\w⟧, ?)?⟨(?:\\[lc]?dots|…)⟩,? ?(?:and |or )?)⟦(\w)⟧",
        r"(?:まで)?(?:の(?:数字|英小文字|英大文字))?",
        r"|digits (?:from |between )⟨(\d)⟩ (?:through|to|and) ⟨(\d)⟩|⟨(\d)⟩から⟨(\d)⟩(?:まで)?の数字"
    );
    let mut letters = String::new();
    while let Some(ends) = phrases.take(range) {
        letters.extend(ends[0].chars().next()?..=ends[1].chars().next()?);
        phrases.remove(pattern!(r"one of|の?いずれか"));
    }
    Some(letters)
}

fn letter_classes(phrases: &mut Phrases) -> String {
    let classes = [
        (pattern!(r"\bdigits?\b|数字"), DIGITS),
        (pattern!(r"\bbinary\b"), "01"),
        (pattern!(r"\bupper[ -]?case\b|英?大文字"), UPPERCASE),
        (pattern!(r"\blower[ -]?case\b|英?小文字"), LOWERCASE),
    ];
    let mut letters = String::new();
    for (class, its_letters) in classes {
        if phrases.remove(class) {
            letters += its_letters;
        }
    }
    letters
}
