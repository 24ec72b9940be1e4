//! Finds the variables that a contestant would count from 0: vertices, and places in a list.
//!
//! Such a variable runs from 1 to a size. So do many counts and plain values, and only the
//! statement's words tell them apart. A wrong `Usize1` is an error that hides well, so in doubt
//! there is none.

use super::types::{MOST_ITEMS, comparisons, lengths};
use crate::facts::Kind;
use crate::generator::GenerationPlan;
use crate::model::{Demand, ROOT, Term, VariableId};
use crate::notation::Op;
use crate::sentence::{Regex, pattern, sentences};
use crate::task::{Block, Part, Task, Version};

/// What the words beside a variable say that it is.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// "Vertex `u`", "the `x`-th letter" or `A_x`.
    Position,
    /// "`K` times" or "the weight `w`".
    Amount,
}

/// A statement in one language, in the regular spelling of [`sentence`](crate::sentence).
struct Text {
    all: String,
    /// What is asked for: the section on output, and the story's questions.
    question: String,
    has_output_format: bool,
}

pub(super) fn find(plan: &GenerationPlan, task: &Task) -> Vec<VariableId> {
    let texts: Vec<_> = task.versions.iter().map(|version| Text::of(Version(version))).collect();
    let variables = &plan.layout.variables;
    let uses = |id: VariableId, wanted| {
        texts.iter().any(|text| text.uses(&variables[id].name).contains(&wanted))
    };
    let mut candidates = bounded_by_sizes(plan);
    candidates.retain(|id| !uses(*id, Use::Amount));

    let is_graph = texts
        .iter()
        .any(|text| pattern!(r"\b(?:graph|tree|edges?|roads?)\b|グラフ|頂点").is_match(&text.all));
    let mut positions: Vec<_> = candidates
        .iter()
        .copied()
        .filter(|id| uses(*id, Use::Position) || is_permutation(plan, *id))
        .collect();
    for pair in candidates.windows(2) {
        let [first, second] = [pair[0], pair[1]].map(|id| &variables[id]);
        let names = [&first.name, &second.name].map(|name| name.to_lowercase()).join(" ");
        let is_pair = pair[0] + 1 == pair[1] && first.scope == second.scope;
        let is_edge = is_graph
            && first.scope != ROOT
            && candidates.iter().find(|id| variables[**id].scope == first.scope) == Some(&pair[0]);
        let has_usual_names = ["u v", "l r"].contains(&&*names);
        let is_range =
            are_ordered(plan, pair[0], pair[1]) && pair.iter().any(|id| positions.contains(id));
        if is_pair && (is_edge || has_usual_names || is_range) {
            positions.extend(pair);
        }
    }
    let is_repeated = |text: &Text| {
        text.asks_for_positions()
            || positions
                .iter()
                .any(|id| text.asks_for(&variables[*id].name, is_permutation(plan, *id)))
    };
    if texts.iter().any(is_repeated) { Vec::new() } else { positions }
}

/// The integers that start at 1 and end at a size, as `l` and `r` do in `1 <= l < r <= N`.
fn bounded_by_sizes(plan: &GenerationPlan) -> Vec<VariableId> {
    let variables = &plan.layout.variables;
    let mut sizes = lengths(plan);
    let orders = comparisons(plan, &[Op::Less, Op::AtMost]);
    // What bounds the values in rows is a size too, as a graph's `N` is.
    for [below, above] in &orders {
        let Some(id) = below.as_variable() else { continue };
        sizes.extend(above.variables().filter(|it| variables[*it].scope != variables[id].scope));
    }
    let mut found: Vec<VariableId> = Vec::new();
    for [below, above] in orders.iter().cycle().take(3 * orders.len()) {
        let Some(id) = below.as_variable() else { continue };
        let is_size = |limit: VariableId| sizes.contains(&limit) || found.contains(&limit);
        let is_parent = above.walk().iter().any(|part| matches!(part, Term::Index(_)));
        let has_size = above.variables().next().is_some() && above.variables().all(is_size);
        let range = plan.ranges[id];
        let is_numbered = variables[id].kind == Kind::Integer
            && (1..=2).contains(&range.low)
            && range.high <= MOST_ITEMS;
        if is_numbered && (has_size || is_parent) && !sizes.contains(&id) {
            found.push(id);
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn are_ordered(plan: &GenerationPlan, low: VariableId, high: VariableId) -> bool {
    let is_it = |[left, right]: &[&Term; 2]| {
        (left.as_variable(), right.as_variable()) == (Some(low), Some(high))
    };
    comparisons(plan, &[Op::Less, Op::AtMost, Op::Unequal]).iter().any(is_it)
}

/// Whether its values are distinct, and as many as they may be large.
fn is_permutation(plan: &GenerationPlan, id: VariableId) -> bool {
    let is_distinct = plan.rules.iter().any(|rule| {
        matches!(&rule.demand, Demand::Distinct(keys) if keys.iter().any(|key| key.terms == [Term::value(id)]))
    });
    let length = plan.layout.length(plan.layout.variables[id].scope);
    let fills_range =
        |[below, above]: &[&Term; 2]| below.as_variable() == Some(id) && Some(*above) == length;
    is_distinct && comparisons(plan, &[Op::AtMost]).iter().any(fills_range)
}

impl Text {
    fn of(version: Version) -> Self {
        let read = |part| {
            let prose = version.blocks(part).filter(|block| !matches!(block, Block::Pre(_)));
            prose
                .flat_map(|block| sentences(block.text()))
                .map(|sentence| sentence.text)
                .collect::<Vec<_>>()
        };
        let (story, output) = (read(Part::Story), read(Part::Output));
        let asks = pattern!(
            r"\b(?:find|print|output|determine|report|answer|list|construct)\b|\?$|求め|出力|答え|ですか|でしょうか"
        );
        let questions = story.iter().filter(|sentence| asks.is_match(sentence)).chain(&output);
        Self {
            question: questions.flat_map(|sentence| [sentence, "\n"]).collect(),
            all: [story, read(Part::Input), output].concat().join("\n"),
            has_output_format: version
                .blocks(Part::Output)
                .any(|block| matches!(block, Block::Pre(_))),
        }
    }

    fn uses(&self, name: &str) -> Vec<Use> {
        let mut uses = Vec::new();
        let own = format!(r"{}(?: ?_ ?(?:\w|\{{[^{{}}]*\}}))?", regex_lite::escape(name));
        let compile = |pattern: String| Regex::new(&pattern).expect("the name is escaped");
        // In a subscript, `A_x` and `A_{x_i}`, but not the `K` of `A_1, \dots, A_K`.
        let subscript = compile(format!(
            r"⟨[^⟩.]*?[A-Za-z] ?_ ?(?:{own}|\{{(?:[^{{}}]*, ?)?{own}(?:,[^{{}}]*)?\}})(?:[^\w⟩][^⟩]*)?⟩"
        ));
        if subscript.find_iter(&self.all).any(|formula| !formula.as_str().contains("dots")) {
            uses.push(Use::Position);
        }
        let alone = compile(format!(
            r"⟨(?:{own}|\({own}, ?[^⟩,]*\)|\([^⟩,]*, ?{own}\)|{own}, ?[^⟩,]*|[^⟩,]*, ?{own})⟩"
        ));
        for found in alone.find_iter(&self.all) {
            let line_start = self.all[..found.start()].rfind('\n').map_or(0, |at| at + 1);
            uses.extend(
                self.use_between(&self.all[line_start..found.start()], &self.all[found.end()..]),
            );
        }
        uses
    }

    fn use_between(&self, before: &str, after: &str) -> Option<Use> {
        let ordinal =
            pattern!(r"^-?(?:th|st)\b|^(?:番目|番の|文字目|行目|列目|個目|日目|人目|枚目)");
        let unit = pattern!(
            r"^ (?:or (?:more|less|fewer)|times|of (?:the|them)|(?:\w+ )?(?:people|\w+[^isu ]s) (?:are|from|in|of|to|and|with)|[a-z]+[^aisu ]s\b)",
            "|^(?:個|回|人|本|枚|つ|種類|文字|以上|以下|倍|円|秒|日間|点)"
        );
        let amount = pattern!(
            r"\b(?:length|size|weight|value|cost|score|height|price|capacity|distance|sum|at most|at least|exactly|more than|less than|add|written|equal to)(?: of| is)? $",
            "|(?:長さ|重さ|重み|価値|値|コスト|高さ|距離|ちょうど|高々)[がは]?$"
        );
        // In "vertices `u` and `v`", the noun stands before both.
        let noun = pattern!(
            r"([a-z]+|[\u{30a1}-\u{30fc}\u{4e00}-\u{9fff}]+) ?(?:<m>,? ?(?:and|to|or|through|と|,) ?)?$"
        );
        if ordinal.is_match(after) {
            Some(Use::Position)
        } else if amount.is_match(before) {
            Some(Use::Amount)
        } else if noun.captures(before).is_some_and(|noun| self.is_numbered(&noun[1])) {
            Some(Use::Position)
        } else if unit.is_match(after) {
            Some(Use::Amount)
        } else {
            None
        }
    }

    /// Whether things of this kind have numbers, as "city `i`" shows of cities.
    fn is_numbered(&self, noun: &str) -> bool {
        let places = pattern!(
            r"^(?:vertex|vertices|nodes?|index|indices|positions?|rows?|columns?|cells?|squares?|cit(?:y|ies)|towns?|islands?|rooms?|person|people|players?|box(?:es)?|users?)$",
            "|(?:頂点|マス|都市|街|町|位置)$"
        );
        let other_words = pattern!(
            r"^(?:an?|the|and|or|of|to|is|are|be|in|on|at|by|for|from|with|if|let|that|each|every|all|than|between|integers?|numbers?|colou?rs?|types?)$|(?:ed|ing|整数|数|色)$"
        );
        let singular = noun.strip_suffix('s').unwrap_or(noun);
        let has_index =
            [" ⟨i⟩", "⟨i⟩"].iter().any(|index| self.all.contains(&format!("{singular}{index}")));
        places.is_match(noun) || has_index && !other_words.is_match(noun)
    }

    /// Whether the output is made of the numbers of things, which count from 1.
    fn asks_for_positions(&self) -> bool {
        let wording = pattern!(
            r"\b(?:ind(?:ex|ices)|ids?|labels?|lexicographically|who)\b|(?m)^(?:\w+ )?which\b|\b(?:determine|find|print|decide)(?: out)? (?:\w+ )?(?:which|where)\b",
            r"|\bnumbers? (?:of (?:the|that|this|such an?)|assigned|given to|representing)\b|\b(?:their|its|smallest|lowest) numbers?\b(?:$|[^ ]| [^o])|番号|辞書順|列挙|どこ|誰"
        );
        let object = pattern!(
            r"\b(?:find|print|output|list|construct|report|determine) (?:(?:all|the|an?|⟨1⟩|any|such|every|each|those|of|these) )+(?:[a-z-]+ ){0,2}?([a-z]+)\b(?:$|[,.\n]| (?:that|which|with|in|on|at|from|where|whose|such|numbers?|⟨|[a-z]+ing|[a-z]+ed)\b)"
        );
        let structure = pattern!(
            r"^(?:paths?|cycles?|routes?|permutations?|order|trees?|pairs?|assignment|edges?|ancestor|parent|winner)$"
        );
        let is_of_things = |found: regex_lite::Captures| {
            !pattern!(r"\b(?:number|sum|length|count) of").is_match(&found[0])
                && (structure.is_match(&found[1]) || self.is_numbered(&found[1]))
        };
        self.has_output_format && pattern!(r"\bany\b|どれ|いずれ").is_match(&self.question)
            || wording.is_match(&self.question)
            || object.captures_iter(&self.question).any(is_of_things)
    }

    /// Whether the output is this variable's own values.
    fn asks_for(&self, name: &str, is_permutation: bool) -> bool {
        let printed = format!(
            r"\b(?:print|output|find)(?: the)?(?: (?:resulting|final|sequence|permutation|elements|values?|of))* ⟨\(?{}(?:[ _=][^⟩]*)?⟩",
            regex_lite::escape(name)
        );
        let sequence = pattern!(
            r"\b(?:print|output|find) (?:\w+ ){0,3}(?:sequence|elements|array|integers?|values?)\b|\bseparated by\b|空白区切り"
        );
        Regex::new(&printed).is_ok_and(|it| it.is_match(&self.question))
            || is_permutation && sequence.is_match(&self.question)
    }
}
