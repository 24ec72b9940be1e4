//! What a statement promises outside its list of constraints.
//!
//! Most of a story is not about the input, so a sentence counts in one of two ways. A *promise*,
//! such as "it is guaranteed that", must be understood or is unmet. A *hint*, such as "distinct",
//! becomes a rule if the samples bear it out, and otherwise was about something else.

use super::graphs::Properties;
use super::{MOST_SENTENCE_BYTES, RuleFinder};
use crate::model::ROOT;
use crate::notation::{self, Expr, Op};
use crate::sentence::{self, pattern, sentences};
use crate::task::{Part, Version};

pub(super) fn is_directed(version: Version) -> bool {
    let directed = pattern!(r"\b(?:directed|one-way|unidirectional)\b|有向|一方通行|一方向");
    version
        .blocks(Part::Story)
        .chain(version.blocks(Part::Input))
        .any(|block| directed.is_match(block.text()))
}

/// The usual prime modulo which the answer is asked for.
pub(crate) fn modulus(version: Version) -> Option<u32> {
    let blocks = version.blocks(Part::Output).chain(version.blocks(Part::Story));
    blocks.map(|block| block.text().replace([' ', '$', '{', '}', ',', '\\'], "")).find_map(|text| {
        let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_modular = has(&["mod", "remainder", "余り", "あまり"]);
        let moduli =
            [(998_244_353, has(&["998244353"])), (1_000_000_007, has(&["10^9+7", "1000000007"]))];
        moduli.into_iter().find(|(_, is_there)| is_modular && *is_there).map(|(modulus, _)| modulus)
    })
}

impl RuleFinder<'_> {
    pub fn read_story(&mut self, version: Version, parts: &[Part]) {
        for &part in parts {
            for sentence in version.blocks(part).flat_map(|block| sentences(block.text())) {
                let mut is_kept = self.promise(&sentence.text, part);
                if is_kept && part != Part::Output {
                    is_kept = self.description(&sentence.text, part);
                }
                if !is_kept {
                    self.mark_unmet(&sentence.quote);
                }
            }
        }
        let mut story = parts.iter().flat_map(|part| version.blocks(*part));
        if story.any(|block| pattern!(r"\btree\b|根付き木").is_match(block.text())) {
            for array in self.parent_arrays() {
                if !self.take_as_parents(&array) {
                    self.mark_unmet(&format!("the parents in {array} may have to form a tree"));
                }
            }
        }
        // However a story puts it, `N - 1` edges that are a tree in every sample are meant to be.
        for edges in self.edges() {
            let readings = edges.readings(Properties { is_tree: true, ..Properties::default() });
            if let [only] = &readings[0][..] {
                self.accept(std::slice::from_ref(only), &None);
            }
        }
    }

    /// False if the sentence promises something that is not understood.
    fn promise(&mut self, text: &str, part: Part) -> bool {
        let promise = pattern!(
            r"guaranteed|(?:we|constraints) guarantee|\b(?:may|can) assume|保証[さし]|仮定して(?:よい|良い|構)"
        );
        let order = pattern!(
            r"\b(?:ascending|descending|increasing|decreasing|sorted|chronological)\b|昇順|降順"
        );
        let consequence = pattern!(
            r"under (?:the|these|this) (?:\w+ )?constraints|constraints (?:of this problem )?guarantee|\bprove[dn]?\b",
            r"|not guaranteed|value to be printed is an integer|998244353|\brational\b|irreducible|制約(?:下|の下|のもと|より|から|によ)|証明|有理数|既約"
        );
        let is_promise = promise.is_match(text) || part == Part::Input && order.is_match(text);
        if !is_promise || consequence.is_match(text) {
            return true;
        }
        let (case, text) = self.split_case(text);
        self.understand(&text, &case)
    }

    /// Takes the hints in a sentence. False if it says that the input is something unknown.
    fn description(&mut self, text: &str, part: Part) -> bool {
        let is_question = pattern!(
            r"\b(?:if|when|whether|determine|find|print|how many|called|said|defined?|choose|let us|operation)\b",
            "|判定|求め|出力|ならば|場合|とき|とは|呼び|定義|選[びぶん]|操作"
        );
        if text.len() > MOST_SENTENCE_BYTES || is_question.is_match(text) {
            return true;
        }
        let is_aside =
            part == Part::Input || pattern!(r"^\(?(?:here|note|ここで|ただし|なお)").is_match(text);
        if is_aside {
            self.read_aside(text);
        }
        let is_given = pattern!(
            r"\b(?:given|there (?:is|are)|we have|has|have)\b|^(?:the|this) graph|\b(?:travel|reach)|与えられ|あります|があり|います|^(?:この)?グラフ<m>?は|行き来"
        );
        // What follows "which may have" or "not necessarily" rules nothing out.
        let doubt =
            pattern!(r"(?:not necessarily|\bmay\b|\bpossibly\b)[^,]*|[^,(]{0,8}(?:とは限|可能性)");
        let text = &*doubt.replace_all(text, "");
        if !is_given.is_match(text) && !is_aside {
            // The graph that the story lives on may never be called given.
            if pattern!(r"\b(?:on|in|as|is) an? (?:[a-z]+ ){0,3}(?:graph|tree)\b").is_match(text) {
                self.graph_in_story(text);
            }
            return true;
        }
        self.hints_about_arrays(text);
        let unknown = pattern!(
            r"\b(?:acyclic|dag|bipartite|forest|cactus|planar|convex|polygon|strongly connected|binary tree|(?:correct|valid|balanced|regular) (?:parenthes[ei]s|bracket))\b",
            "|二部グラフ|多角形|凸|強連結|二分木|閉路の?ない|非巡回|正しい括弧列"
        );
        self.graph_in_story(text) && !(is_given.is_match(text) && unknown.is_match(text))
    }

    /// Takes a sentence such as "Here, `N < K`" whole, or else the comparisons in it.
    fn read_aside(&mut self, text: &str) {
        // An equation in a story is a definition, as in `A = (A_1, \dots, A_N)`.
        let is_definition = text.contains("=(") || text.contains("= (");
        if !is_definition {
            let is_understood = self.understand(text, &None);
            if is_understood {
                return;
            }
        }
        if pattern!(" or |または").is_match(text) {
            return;
        }
        let comparisons = pattern!(r"⟨[^⟩]*(?:[<>≤≦]|\\[lg][et]|\\ne)[^⟩]*⟩");
        for span in comparisons.find_iter(text) {
            // Old statements write `N (1 <= N <= 100)`.
            let limits = pattern!(r"^⟨[\w{}]+(?:\\? )*\((.*)\)⟩$").replace(span.as_str(), "⟨$1⟩");
            self.understand(&limits, &None);
        }
    }

    /// "Distinct" and "permutation", for the arrays that the sentence names.
    fn hints_about_arrays(&mut self, text: &str) {
        let is_permutation = pattern!("permutation|順列|並[びべ]替え").is_match(text);
        let is_distinct = pattern!(r"\b(?:distinct|different)\b|異なる|異なり").is_match(text);
        if !is_permutation && !is_distinct {
            return;
        }
        let terms = sentence::spans(text)
            .into_iter()
            .filter_map(|span| notation::formula(&span, &self.names));
        let terms: Vec<_> = terms.map(|term| term.with_labels(&self.names)).collect();
        for part in terms.iter().flat_map(Expr::walk) {
            let is_array = |it: &Expr| {
                self.variable(it).is_some_and(|it| it.subscripts > 0 && it.scope != ROOT)
            };
            let is_tuple =
                matches!(part, Expr::Apply(Op::Tuple, items) if items.iter().all(is_array));
            let is_in_tuple = terms
                .iter()
                .flat_map(Expr::walk)
                .any(|it| matches!(it, Expr::Apply(Op::Tuple, items) if items.contains(part)));
            if is_tuple
                || is_array(part) && (is_permutation || !is_in_tuple && self.edges().is_empty())
            {
                let items = self.all_items(part);
                let rules = vec![Op::Distinct.of([items.clone()])];
                if is_permutation && let Some(length) = self.array_length(part) {
                    let range = [
                        Op::AtMost.of([Expr::Number(1), items.clone()]),
                        Op::AtMost.of([items, length]),
                    ];
                    self.accept(&[self.as_rules(&range, false), rules.clone()].concat(), &None);
                }
                self.accept(&rules, &None);
            }
        }
    }

    /// False if the sentence gives a kind of graph whose edges were not found.
    fn graph_in_story(&mut self, text: &str) -> bool {
        let is_simple = pattern!(r"\bsimple\b|単純").is_match(text);
        let is_denied = pattern!(r"\b(?:no|not|without|neither)\b|ない|ません").is_match(text);
        let joins_two = pattern!(r"(?:different|distinct) \w+s\b|異なる⟨2⟩").is_match(text);
        let properties = Properties {
            has_no_loops: is_simple
                || joins_two
                || is_denied && pattern!("self-loop|自己ループ").is_match(text),
            has_no_repeats: is_simple
                || is_denied && pattern!("multi-?(?:ple )?edge|多重辺").is_match(text),
            is_connected: pattern!(r"\bconnected,?(?: \w+,?){0,3} graphs?\b|\bgraph (?:<m> )?is (?:simple and )?connected|連結[^成]{0,9}グラフ|グラフ<m>?は(?:単純かつ)?連結", r"|\b(?:travel|reach|get|go)\w* (?:between|from) (?:any|every)\b|どの.{1,20}も.{0,20}(?:行き来|到達|移動)")
                .is_match(text),
            is_tree: pattern!(
                r"\b(?:a|root(?:ed)?|weighted|undirected) trees?\b|(?:の|付き|つき|無向|なる|は)木(?:[がでをに,⟨]|$)"
            )
            .is_match(text),
        };
        let edges = self.edges();
        let has_parents = self.has_parents();
        let has_vertex_lists = self.layout.variables.iter().any(|it| {
            it.subscripts > 0 && self.upper_limits(&it.name).any(|limit| limit.constant().is_none())
        });
        let is_required = properties.is_tree || properties.is_connected;
        let graphs = if pattern!(r"\b(?:graphs|trees)\b|グラフ⟨[^⟩]*,|グラフ<m>(?:,|と)")
            .is_match(text)
        {
            edges.len()
        } else {
            1
        };
        // One spanning tree does not let every vertex reach every other along one-way edges.
        let is_strong = properties.is_connected && self.is_directed;
        let mut is_kept = !edges.is_empty() && !is_strong;
        for edges in edges.iter().take(graphs) {
            is_kept &= self.accept_first(&edges.readings(properties), &None);
        }
        is_kept || !is_required || has_parents || !has_vertex_lists
    }
}
