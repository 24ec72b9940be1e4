//! What a statement says of its input outside the constraints, as "a sorted array" does.
//!
//! Only the sentences that hand over the input or promise something are read. What they say
//! becomes a rule if the samples bear it out, and is otherwise unmet.

use super::variables::Variables;
use super::wordings::{CONNECTED, Claim, Properties, SIMPLE, Subject, TREE};
use super::{Reader, marking};
use contest_statement::leetcode::signature::Kind;
use contest_statement::sentence::{Phrases, pattern, plain, sentences, split};

pub fn is_directed(story: &str) -> bool {
    pattern!(r"(?i)\b(?:directed|one-way|unidirectional)\b|\[par(?:ent)?_?i?,|有向|单向")
        .is_match(story)
}

pub fn has_search_tree(story: &str, constraints: &[String]) -> bool {
    let search_tree = pattern!(r"binary search tree|\bbst\b|二叉搜索树|二叉查找树");
    let given = story.lines().flat_map(split).map(plain).filter(|text| gives_input(text));
    given.chain(constraints.iter().map(|line| plain(line))).any(|text| search_tree.is_match(&text))
}

fn gives_input(text: &str) -> bool {
    pattern!(
        r"^(?:you(?: are|'re| will be) (?:also |then )?given|given|we are given|there (?:is|are|exists?)|you (?:also )?have)\b",
        r"|^(?:also|additionally|in addition),? you|给你|给定|给出|^现?有一"
    )
    .is_match(text)
}

impl Reader<'_, '_> {
    pub(super) fn read_story(&mut self, story: &str) {
        let promise = pattern!(
            r"guarantee|\b(?:generated|designed) (?:such|so|in)\b|\b(?:may|can|should) assume|\bthere (?:is|will) always\b",
            "|保证|确保|可以假[设定]|可以认为"
        );
        let description = pattern!(
            r"^(?:note that |here,? )?(?:the |all |each |every |both )*(?:\w+ (?:in|of) )?(?:array |string |list )?⟨\w+⟩(?: and ⟨\w+⟩)? (?:is|are|contains?|consists?|has|have)\b"
        );
        let is_definition = pattern!(r"\b(?:if|called|considered|defined)\b|如果|称为|定义");
        for sentence in story.lines().flat_map(split) {
            let marked = sentences(&marking::mark(sentence, self.variables));
            let text = marked.iter().map(|it| it.text.as_str()).collect::<Vec<_>>().join(" ");
            let is_met = if promise.is_match(&text) {
                self.read_constraint(sentence.trim_end_matches(['.', '。']))
            } else if gives_input(&text)
                || description.is_match(&text) && !is_definition.is_match(&text)
            {
                self.read_description(&text)
            } else {
                true
            };
            if !is_met {
                self.rules.mark_unmet(sentence);
            }
        }
    }

    /// False if it says that the input is something which cannot be generated.
    fn read_description(&mut self, text: &str) -> bool {
        let request = pattern!(
            r"\b(?:return|find|determine|check|count|compute|calculate|your task|you (?:need|want|have) to)\b|返回|请|需要|找出|判断|计算"
        );
        let text = request.split(text).next().unwrap_or_default();
        let doubt = pattern!(
            r"(?:not necessarily|\bmay\b|\bmight\b|\bpossibly\b|可能|不一定)[^,]*|(?:unique|distinct) (?:ids?|labels?|names?)\b"
        );
        let text = &*doubt.replace_all(text, "");
        let unknown = pattern!(
            r"\b(?:rotated|acyclic|dag|bipartite|forest|non-?overlapping|disjoint|valid|balanced|palindrom\w+|mountain|symmetric|except|convex|polygon",
            r"|(?:complete|perfect|full) binary|expression|equation|format(?:ted)?|roman|encoded|traversal|separated|(?:appears?|occurs?) exactly)\b",
            "|旋转|无环|二分图|森林|不重叠|不相交|有效|合法|平衡|回文|山脉|对称|除了|完[全美]二叉|满二叉|表达式|格式|罗马|编码|遍历|分隔"
        );
        let mut is_met = !unknown.is_match(text) && self.read_properties(text);
        let has_nodes = self.variables.holders.iter().any(|holder| holder.has_nodes());
        let has_edges = self.variables.holders.iter().any(|holder| holder.columns.len() >= 2);
        for (wording, sentence) in [
            (pattern!(r"\btree\b|树"), TREE),
            (pattern!(r"\bconnected,?(?: \w+,?){0,3} graph|连通[^,]{0,4}图"), CONNECTED),
            (pattern!(r"\bsimple,?(?: \w+,?){0,3} graph|简单[^,]{0,4}图"), SIMPLE),
        ] {
            if wording.is_match(text) && !has_nodes {
                is_met &= has_edges && self.take(Claim::Graph(sentence));
            }
        }
        is_met
    }

    /// "Distinct", "sorted" and "permutation" are about the lists that their clause names.
    fn read_properties(&mut self, text: &str) -> bool {
        let mut is_met = true;
        let mut last_lists = Vec::new();
        for clause in pattern!(r",? and (?:an?|another|⟨\d⟩) |,? where |,|[和及]一个").split(text)
        {
            let lists = lists_in(clause, self.variables);
            if !lists.is_empty() {
                last_lists = lists;
            }
            let properties = Properties::take(&mut Phrases::new(clause));
            if properties.are_none() {
                continue;
            }
            let readings = properties.readings(&last_lists, true).unwrap_or_default();
            is_met &= !last_lists.is_empty() && self.take(Claim::Rules(readings));
        }
        is_met
    }
}

/// The arguments with several values that a clause names.
fn lists_in<'a>(clause: &str, variables: &'a Variables) -> Vec<Subject<'a>> {
    let mut lists = Vec::new();
    for term in pattern!(r"⟨((\w+)(?:\[i\])?)⟩").captures_iter(clause) {
        if let Some(holder) = variables.holder_of(&term[2])
            && (!holder.lengths.is_empty() || holder.item == Kind::Text)
        {
            lists.push(Subject { holder, term: term[1].into() });
        }
    }
    lists
}
