//! Which form of a query a sentence is about.

use super::RuleFinder;
use crate::sentence::pattern;
use regex_lite::Captures;

pub(super) const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const ORDINAL: &str = "(first|second|third|fourth|fifth|sixth|<m>-?(?:st|nd|rd|th))";
const QUERY: &str = "(?:quer(?:y|ies)|operations?|events?)";
const KIND: &str = "(?:format|form|kind|type)";

impl RuleFinder<'_> {
    /// Takes "for each query of type 1" off a sentence, and returns that tag with the rest. In
    /// the rest, any other mention of a form has become its tag in `〔 〕`.
    pub(super) fn split_case(&self, text: &str) -> (Option<String>, String) {
        let by_order = pattern!(
            QUERY,
            " (?:in|of) the ",
            ORDINAL,
            " ",
            KIND,
            "|",
            ORDINAL,
            "[ -]",
            KIND,
            " (?:of )?",
            QUERY,
            "|(<m>)(?:(?:種類目|つ目)の|[番個]目の(?:形式|種類|タイプ)の)(?:形式の|種類の)?(?:クエリ|操作)"
        );
        let by_tag = pattern!(
            QUERY,
            " (?:(?:in|of|with) (?:the )?",
            KIND,
            " )?(<v>)|",
            KIND,
            "[ -](<v>) ",
            QUERY,
            "|(?:タイプ|種類|形式)?(<v>)(?:の形式)?[のに](?:クエリ|操作)|クエリ(<v>)"
        );
        let tags: Vec<_> =
            (0..self.layout.scopes.len()).filter_map(|it| self.layout.tag(it)).collect();
        let mark = |found: &Captures, is_ordinal: bool| {
            let written = found.iter().skip(1).flatten().next().map_or("", |group| group.as_str());
            let mut words =
                written.split(['⟨', '⟩', '⟦', '⟧', ' ']).filter(|word| !word.is_empty());
            let word = words.next().unwrap_or_default();
            let tag = if is_ordinal {
                let spelled = ORDINALS.iter().position(|it| *it == word);
                spelled
                    .or_else(|| word.parse::<usize>().ok()?.checked_sub(1))
                    .and_then(|at| tags.get(at))
            } else {
                tags.iter().find(|tag| **tag == word)
            };
            tag.map_or(found[0].into(), |tag| format!("〔{tag}〕"))
        };
        let text = by_order.replace_all(text, |found: &Captures| mark(found, true));
        let text = by_tag.replace_all(&text, |found: &Captures| mark(found, false));

        const EACH: &str = r"(?:for|in) (?:each|every|all|any|an?|the)? ?(?:(〔[^〕]*〕)|quer(?:y|ies)|test ?case)";
        let scope = pattern!(
            "^",
            EACH,
            r"(?:, ?|:|$)| ",
            EACH,
            "$",
            "|^(?:各|どの|全ての|すべての)?(?:(〔[^〕]*〕)|クエリ|テストケース)(?:について|において|に対して|に対し|では|で)[はも]?,? ?"
        );
        let case = scope.captures(&text).and_then(|found| case_in(&found[0]));
        (case, scope.replace(&text, "").into())
    }
}

/// The first tag that is marked in a text.
pub(super) fn case_in(text: &str) -> Option<String> {
    Some(text.split_once('〔')?.1.split_once('〕')?.0.into())
}
