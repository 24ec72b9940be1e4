//! What a sentence says of texts: their lengths and their letters.

use super::amounts::Limit;
use super::numbers::NO_LEADING_ZERO;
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
        phrases.remove(pattern!(r"<m> (?:kinds|types) of|<m>種類の|:"));
        // In "the three letters `a`, `b` and `c`", the number is no length.
        let listed = pattern!(r"⟨(\d)⟩ ((?:letters|characters) (<cs>))");
        if let Some(found) = listed.captures(phrases.rest())
            && found[3].matches('⟦').count().to_string() == found[1]
        {
            *phrases = Phrases::new(&listed.replace(phrases.rest(), "$2"));
        }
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
        if phrases.remove(pattern!(NO_LEADING_ZERO)) {
            rules.extend(for_each(&|it| {
                Op::Unequal.of([Op::Char.of([whole(it), Expr::Number(1)]), Expr::Text("0".into())])
            }));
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
        // In "`N` lowercase letters" the count stands apart from its noun.
        let counted = pattern!(
            r"(<m>) ((?:lower|upper|english|small|capital|digits|characters|letters|symbols).*)"
        );
        if exact.is_none()
            && let Some(found) = counted.captures(phrases.rest())
        {
            exact = Some(vec![found[1].into()]);
            *phrases = Phrases::new(&counted.replace(phrases.rest(), "$2"));
        }
        if let Some(exact) = exact {
            limits.push(Limit::exactly(self.term(&exact[0])?));
        }
        // An integer is a text only because it is huge, and its limits are not on its length.
        let is_integer = phrases.remove(pattern!(r"\bintegers?\b|整数"));
        let limited = |it| if is_integer { it } else { length(it) };
        rules.extend(limits.iter().flat_map(|limit| for_each(&|it| limit.on(&limited(it)))));

        let classes = letter_classes(phrases);
        // A class that has a range inside it was narrowed in words that are not known.
        if letters.chars().any(|letter| classes.contains(letter))
            && !classes.chars().all(|it| letters.contains(it))
        {
            return None;
        }
        letters.extend(Vec::from_iter(classes.chars().filter(|letter| !letters.contains(*letter))));
        let mut options = Vec::new();
        while let Some(more) = self.options(phrases) {
            options.extend(more);
        }
        phrases.remove(pattern!(
            r"\b(?:strings?|consist(?:s|ing)?|contain(?:s|ing)? only|only contains?|composed|only|solely|lengths?|english|letters?|alphabets?|characters?|or|non-?empty|long|symbols?|words?|either|decimal|from|following|made up)\b",
            "|文字列|各文字|文字|長さ|のみ|だけ|から(?:な[るり]|成[るり]|構成され(?:る|ている))|で構成され(?:る|ている)|および|及び|または|もしくは|空でない|半角|アルファベット|[と・列]"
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
            // In "lowercase letters `a`, `b` and `c`", the list narrows the class.
            if !listed.is_empty() && listed.chars().all(|letter| classes.contains(letter)) {
                letters.retain(|letter| !classes.contains(letter));
            }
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

    /// "`S` starts with `a`" and "the last character of `S` is not `0`".
    pub(super) fn about_letter(&self, text: &str) -> Option<Reading> {
        let english =
            pattern!(r"^the (first|last) (?:character|letter|digit) of (<m>) is (not )?(<v>)$");
        let verb = pattern!(r"^(<m>) (does not )?(start|begin|end)s? with (<v>)$");
        let japanese =
            pattern!(r"^(<m>)の(先頭|最初|末尾|最後)(?:の文字)?は(<v>)(では?ない)?(?:である)?$");
        let [subject, end, denial, letter] =
            [(english, [2, 1, 3, 4]), (verb, [1, 3, 2, 4]), (japanese, [1, 2, 4, 3])]
                .into_iter()
                .find_map(|(wording, groups)| {
                let found = wording.captures(text)?;
                Some(groups.map(|at| found.get(at).map_or("", |group| group.as_str())))
            })?;
        let (subject, letter) = (self.term(subject)?, self.term(letter)?.as_word()?);
        if letter.chars().count() != 1 {
            return None;
        }
        let is_last = ["last", "end", "末尾", "最後"].contains(&end);
        let at = if is_last { Op::Size.of([subject.clone()]) } else { Expr::Number(1) };
        let op = if denial.is_empty() { Op::Equal } else { Op::Unequal };
        Some(vec![op.of([Op::Char.of([subject, at]), Expr::Text(letter)])])
    }
}

/// Takes out "`a` through `e`" and "`1`, `2`, ..., `9`", and returns those letters. The class that a
/// range narrows, as in "uppercase letters from `A` to `J`", goes with it.
fn letter_ranges(phrases: &mut Phrases) -> Option<String> {
    const CLASS: &str = r"(?:(?:(?:upper|lower)[ -]?case|capital|small|english|decimal) )*(?:digits?|letters?|alphabets?|characters?)";
    const JAPANESE_CLASS: &str = "(?:まで)?(?:の(?:半角)?(?:数字|英?[小大]文字|アルファベット))?";
    const END: &str = r"[⟦⟨]([A-Za-z0-9])[⟧⟩]";
    let range = pattern!(
        "(?:",
        CLASS,
        r",? )?\(?(?:from )?⟦(\w)⟧(?: through | to | ?[-~〜～–—] ?|から|, ?(?:⟦\w⟧, ?)*⟨(?:\\[lc]?dots|…|\.\.\.)⟩,? ?(?:and |or )?)⟦(\w)⟧\)?",
        JAPANESE_CLASS,
        "|(?:",
        CLASS,
        r",? )?between ⟦(\w)⟧ and ⟦(\w)⟧",
        "|",
        CLASS,
        r" \(?(?:from |between )⟨(\d)⟩ (?:through|to|and) ⟨(\d)⟩\)?",
        "|",
        END,
        "(?:から|以上)",
        END,
        "(?:まで|以下)?の(?:数字|英?[小大]文字)"
    );
    let mut letters = String::new();
    while let Some(ends) = phrases.take(range) {
        let [first, last] = [&ends[0], &ends[1]].map(|end| end.chars().next());
        letters.extend((first?..=last?).filter(char::is_ascii_alphanumeric));
        phrases.remove(pattern!(r"one of|の?いずれか"));
    }
    let first_few = pattern!(r"(?:the )?first ⟨(\d\d?)⟩ (lower|upper)[ -]?case");
    if let Some(found) = phrases.take(first_few) {
        let alphabet = if found[1] == "lower" { LOWERCASE } else { UPPERCASE };
        letters += alphabet.get(..found[0].parse().ok()?)?;
    }
    Some(letters)
}

fn letter_classes(phrases: &mut Phrases) -> String {
    let classes = [
        (pattern!(r"\bdigits?\b|数字"), DIGITS),
        (pattern!(r"\bbinary\b|\bzeroe?s (?:and|or) ones\b"), "01"),
        (pattern!(r"\bupper[ -]?case\b|\bcapital\b|英?大文字"), UPPERCASE),
        (pattern!(r"\blower[ -]?case\b|\bsmall\b|英?小文字"), LOWERCASE),
    ];
    let mut letters = String::new();
    for (class, its_letters) in classes {
        if phrases.remove(class) {
            letters += its_letters;
        }
    }
    letters
}
