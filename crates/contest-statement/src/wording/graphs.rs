//! Trees, and simple and connected graphs.

use super::{Reading, RuleFinder};
use crate::model::VariableId;
use crate::notation::{Expr, Op};
use crate::sentence::{Phrases, pattern};

/// Two neighbouring columns that both hold numbers of vertices.
pub(super) struct Edges {
    /// Such as `u[i]` and `v[i]`.
    ends: [Expr; 2],
    vertices: Expr,
    count: Expr,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Properties {
    pub has_no_loops: bool,
    pub has_no_repeats: bool,
    pub is_connected: bool,
    pub is_tree: bool,
}

impl Edges {
    fn all(&self) -> [Expr; 2] {
        self.ends.clone().map(|end| end.replace(&Expr::name("i"), &Expr::Every))
    }

    /// In a directed graph the samples may have an edge both ways, so that is a second reading.
    pub fn readings(&self, properties: Properties) -> Vec<Reading> {
        let mut rules = Vec::new();
        if properties.is_tree {
            let is_one_less =
                Op::Subtract.of([self.vertices.clone(), self.count.clone()]).simplified();
            if is_one_less != Expr::Number(1) {
                rules.push(Op::Equal.of([self.count.clone(), self.vertices.plus(-1)]));
            }
        }
        if properties.is_connected || properties.is_tree {
            let [from, to] = self.all();
            rules.push(Op::Connected.of([from, to, self.vertices.clone()]));
        }
        if properties.has_no_loops {
            rules.push(Op::Unequal.of(self.ends.clone()));
        }
        if !properties.has_no_repeats {
            return vec![rules];
        }
        let pairs = Op::Multiply.of([self.vertices.clone(), self.vertices.plus(-1)]);
        let room = Op::AtMost.of([self.count.clone(), Op::Divide.of([pairs, Expr::Number(2)])]);
        let [undirected, directed] =
            [Op::Set, Op::Tuple].map(|op| Op::Distinct.of([op.of(self.all())]));
        let endings = [vec![undirected.clone(), room], vec![undirected], vec![directed]];
        endings.into_iter().map(|ending| [rules.clone(), ending].concat()).collect()
    }
}

impl RuleFinder<'_> {
    pub(super) fn about_graph(&self, text: &str) -> Option<Vec<Reading>> {
        let reachable = pattern!(
            r"^(?:any|every|each) (?:pair of|⟨2⟩) \w+ (?:can be reached|(?:is|are) reachable) from each other(?: (?:by|via|using|through)(?: [a-z]+){1,5})?$",
            r"|^(?:it is possible to|⟨1⟩ can|you can) (?:travel|get|go|move) (?:between (?:any|every) (?:pair of|⟨2⟩) \w+|from (?:any|every) \w+ to (?:any|every)(?: other)? \w+)(?: (?:by|via|using|through)(?: [a-z]+){1,5})?$",
            r"|^(?:どの|任意の|全ての|すべての)(?:⟨2⟩つの|⟨2⟩)?[^⟨,]{1,4}(?:同士|の間|間|から[^⟨,]{3,8})[へにでをも]*,? ?(?:いくつかの|何本かの)?(?:[^⟨,]{1,3}を[^⟨,]{2,8}[てで])?(?:互いに)?(?:行き来|到達|移動)(?:することが)?(?:でき(?:る|ます)|可能(?:である|です)?)$"
        );
        let mut phrases = Phrases::new(text);
        let mut properties =
            Properties { is_connected: phrases.remove(reachable), ..Properties::default() };
        if !properties.is_connected {
            properties.is_connected = phrases.remove(pattern!(r"\bconnected\b|連結"));
            properties.is_tree = phrases.remove(pattern!(r"\btree\b|木"));
            let is_simple = phrases.remove(pattern!(r"\bsimple\b|単純"));
            let is_denied = phrases.remove(pattern!(
                r"\b(?:no|(?:does not|doesn't) (?:have|contain)|neither|without)\b|を?(?:持た|もた|含ま|含まれ|存在し)ない|ない"
            ));
            let loops = phrases.remove(pattern!(r"self[- ]?loops?|自己ループ|自己辺"));
            let repeats = phrases.remove(pattern!(r"(?:multi-?|multiple |parallel )edges?|多重辺"));
            // "Not connected" must not pass for "connected".
            let denies_only_those =
                (loops || repeats) && !text.contains("でない") && !text.contains("ではない");
            if is_denied != denies_only_those || is_denied != (loops || repeats) {
                return None;
            }
            (properties.has_no_loops, properties.has_no_repeats) =
                (is_simple || loops, is_simple || repeats);
        }
        let Properties { has_no_loops, has_no_repeats, is_connected, is_tree } = properties;
        if !(has_no_loops || has_no_repeats || is_connected || is_tree) {
            return None;
        }
        // One spanning tree does not let every vertex reach every other along one-way edges.
        if is_connected && self.is_directed {
            return None;
        }
        phrases.remove(pattern!(r"before (?:processing )?(?:the |any )?quer(?:y|ies)|\binitial(?:ly)?\b|クエリを処理する前|初期状態"));
        // The graph may have a name, but with two names there are two graphs.
        phrases.take(pattern!(r"⟨[A-Z]⟩"));
        if !phrases.has_only(pattern!(
            r"\b(?:graph|undirected|directed|has|contains?|there|or|nor|forms?|represents?|edges|it)\b",
            "|グラフ|無向|有向|をなす|を成す|される|および|[なやとも]"
        )) {
            return None;
        }
        Some(self.edges().first()?.readings(properties))
    }

    pub(super) fn edges(&self) -> Vec<Edges> {
        let pairs = self.layout.scopes.iter().flat_map(|scope| scope.variables.windows(2));
        pairs.filter_map(|pair| self.as_edges(pair[0], pair[1])).collect()
    }

    fn as_edges(&self, from: VariableId, to: VariableId) -> Option<Edges> {
        let [from, to] = [from, to].map(|id| &self.layout.variables[id]);
        let counter = self.layout.counter(from.scope)?;
        let last = self.last_vertex(&to.name)?;
        let is_ordered =
            self.upper_limits(&from.name).any(|limit| limit.names().any(|it| it == to.name));
        if !is_ordered && self.last_vertex(&from.name)? != last {
            return None;
        }
        let counts_from_zero = self.facts.rules.iter().any(|rule| {
            let sides = rule.condition.sides(&[Op::AtMost]);
            sides.is_some_and(|[low, end]| {
                *low == Expr::Number(0) && end.as_name() == Some(&from.name)
            })
        });
        let ends = [from, to].map(|end| Expr::Name(end.name.clone(), vec![Expr::name("i")]));
        Some(Edges { ends, vertices: last.plus(counts_from_zero.into()), count: counter.length() })
    }

    /// An upper limit of the variable that is made of single values, as `N` and `2N - 1` are.
    fn last_vertex(&self, name: &str) -> Option<Expr> {
        let is_single =
            |name: &str| self.variable(&Expr::name(name)).is_some_and(|it| it.subscripts == 0);
        let is_in_row = |other: &str| {
            self.variable(&Expr::name(other)).map(|it| it.scope)
                == self.variable(&Expr::name(name)).map(|it| it.scope)
        };
        self.upper_limits(name).find(|limit| {
            limit.constant().is_none() && limit.names().all(|it| is_single(it) && !is_in_row(it))
        })
    }

    /// The most that the rules so far let a variable be.
    pub(super) fn upper_limits(&self, name: &str) -> impl Iterator<Item = Expr> {
        self.facts.rules.iter().filter_map(move |rule| {
            let [below, above] = rule.condition.sides(&[Op::Less, Op::AtMost])?;
            let gap = i128::from(rule.condition.sides(&[Op::Less]).is_some());
            (below.as_name() == Some(name)).then(|| above.plus(-gap))
        })
    }
}
