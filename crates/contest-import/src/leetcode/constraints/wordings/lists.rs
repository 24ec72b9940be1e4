//! Lists that are distinct, sorted or permutations.

use super::{Holder, Subject, unmarked};
use contest_statement::leetcode::signature::Kind;
use contest_statement::sentence::{Phrases, pattern};

/// What a sentence may say of a whole list.
pub struct Properties {
    is_distinct: bool,
    is_permutation: bool,
    /// The sign between one item and the next.
    order: Option<&'static str>,
}

impl Properties {
    pub fn take(phrases: &mut Phrases) -> Self {
        let is_distinct = phrases.remove(pattern!(
            r"\b(?:pairwise |mutually )?(?:unique|distinct)\b|\b(?:no|without|(?:does|do)(?: not|n't) (?:contain|have)(?: any)?) (?:duplicates?|repeated)\b",
            "|[互各]不相[同等]|两两不同|互不重复|独一无二|唯一|(?:无|没有|不存在|不包?含有?|不)重复的?|不同"
        ));
        let is_permutation = phrases.remove(pattern!(r"\bpermutation\b|(?:的|一个)排列"));
        let mut order = None;
        for (words, sign) in [
            (pattern!(r"\bnon-? ?decreasing\b|非递减|非降序|非严格递增|单调不减"), "<="),
            (pattern!(r"\bnon-? ?increasing\b|非递增|非升序|非严格递减|单调不增"), ">="),
            (pattern!(r"\bstrictly (?:increasing|ascending)\b|严格(?:递增|升序)"), "<"),
            (pattern!(r"\bstrictly (?:decreasing|descending)\b|严格(?:递减|降序)"), ">"),
            (pattern!(r"\b(?:increasing|ascending)\b|递增|升序"), "<?"),
            (pattern!(r"\b(?:decreasing|descending)\b|递减|降序"), ">?"),
            (pattern!(r"\bsorted\b|有序|已排序|排好序"), "<="),
        ] {
            let is_there = phrases.remove(words);
            if is_there && order.is_none() {
                order = Some(sign);
            }
        }
        Self { is_distinct, is_permutation, order }
    }

    pub fn are_none(&self) -> bool {
        !self.is_distinct && !self.is_permutation && self.order.is_none()
    }

    /// The stricter reading comes first. `is_of_values` is whether the sentence speaks of the
    /// values in the subjects, and not of the subjects themselves.
    pub fn readings(&self, subjects: &[Subject], is_of_values: bool) -> Option<Vec<Vec<String>>> {
        let mut readings = Vec::new();
        for (first, is_strict) in [(1, true), (1, false), (0, true)] {
            let mut rules = Vec::new();
            for subject in subjects {
                if self.is_distinct || self.is_permutation {
                    rules.push(format!("distinct({})", subject.all_values(is_of_values)?));
                }
                if self.is_permutation {
                    let (name, length) = subject.plain_list()?;
                    let sign = if first == 0 { "<" } else { "<=" };
                    rules.push(format!("{first} <= {name}[i] {sign} {length}"));
                }
                if let Some(sign) = self.order {
                    let (name, _) = subject.plain_list()?;
                    let sign = sign.replace('?', if is_strict { "" } else { "=" });
                    rules.push(format!("{name}[i - 1] {sign} {name}[i]"));
                }
            }
            readings.push(rules);
        }
        readings.dedup();
        Some(readings)
    }
}

impl Subject<'_> {
    /// What `distinct` takes.
    fn all_values(&self, is_of_values: bool) -> Option<String> {
        let Holder { name, columns, lengths, item, .. } = self.holder;
        let starred = |term: &str| pattern!(r"\[[a-z]\]").replace_all(term, "[*]").into_owned();
        let subscripts = self.term.matches('[').count();
        Some(match (lengths.len(), subscripts) {
            _ if pattern!(r"\[[^a-z]|\[..[^\]]*\]\]").is_match(&self.term) => return None,
            (0, _) if *item == Kind::Text && (is_of_values || self.term.starts_with("char(")) => {
                format!("char({name}, *)")
            }
            (0, _) => return None,
            _ if self.term.starts_with("char(") => return None,
            _ if !columns.is_empty() && self.term == *name => {
                starred(&format!("({})", self.holder.items().join(", ")))
            }
            _ if !columns.is_empty() => starred(&self.term),
            (1, _) => format!("{name}[*]"),
            (_, 1) if is_of_values => format!("{name}[i][*]"),
            (_, 1) => return None,
            _ => format!("{name}[*][*]"),
        })
    }

    /// The name and the length of a list of numbers.
    fn plain_list(&self) -> Option<(&str, &str)> {
        let Holder { name, columns, lengths, item, .. } = self.holder;
        let is_plain = columns.is_empty()
            && lengths.len() == 1
            && *item == Kind::Integer
            && !self.holder.is_tree();
        if is_plain { Some((name, &lengths[0])) } else { None }
    }
}

/// "All values of `nums` are unique", "`nums` is sorted" and "`nums` is a permutation".
pub fn about_lists(subjects: &[Subject], rest: &Phrases) -> Option<Vec<Vec<String>>> {
    let mut phrases = rest.clone();
    let properties = Properties::take(&mut phrases);
    let is_of_values = phrases.remove(pattern!(
        r"\b(?:values?|elements?|integers?|numbers?|digits?|characters?|letters?)\b|元素|整数|数字|数值|字符\b|值"
    ));
    let mut bounds = Vec::new();
    if let Some(ends) = phrases.take(pattern!(r"(?:from|between) (<m>) (?:to|and) (<m>)|从?(<m>)到(<m>)|(?:in the range |of )?\[(⟨[^,⟩]*)⟩?, ?⟨?([^⟩]*⟩)\]")) {
        let items = subjects.iter().flat_map(|subject| subject.holder.items());
        bounds.extend(items.map(|item| format!("{} <= {item} <= {}", unmarked(&ends[0]), unmarked(&ends[1]))));
    }
    let fillers = pattern!(
        r"\b(?:every|will|be|contains?|consists?|has|have|there|strings?|words?|pairs?|points?|array|list|order|arranged|guaranteed|to)\b",
        "|所有|每个|每一个|全部|字符串|按照?|顺序|排列|排序|一个|组成|包含|数?组|[数中里内的都均是为由已]"
    );
    if properties.are_none() || !phrases.has_only(fillers) {
        return None;
    }
    let readings = properties.readings(subjects, is_of_values)?;
    Some(readings.into_iter().map(|rules| [rules, bounds.clone()].concat()).collect())
}
