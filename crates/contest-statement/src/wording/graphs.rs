//! Trees, and simple and connected graphs.

use super::{Reading, RuleFinder};
use crate::model::{Variable, VariableId};
use crate::notation::{Expr, Op};
use crate::sentence::{Phrases, Regex, pattern};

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

/// Wordings for "connected" that do without the word.
fn reachable() -> &'static Regex {
    const PAIR: &str = r"(?:any|every|each|all) (?:pairs? of|⟨2⟩)(?: different| distinct)? \w+";
    const OTHER: &str = r"(?:any|every|each|all)(?: (?:the )?other)?(?: \w+)?";
    const MEANS: &str = r"(?:,? (?:by|via|using|through|along|going|moving)(?: (?:[a-z]+|⟨[01]⟩)){1,6}?)?(?:$|,? and )";
    pattern!(
        "(?:",
        PAIR,
        r" (?:can be reached|(?:is|are) reachable) from (?:each other|⟨1⟩ another)",
        "|",
        PAIR,
        " (?:is|are) connected (?:by|via|through) (?:(?:an?|some) (?:path|sequence of [a-z]+)|some [a-z]+s)",
        "|there (?:is|exists) (?:a|at least ⟨1⟩) (?:path|route|way) between ",
        PAIR,
        "|(?:any|every|each|all) [a-z]+ (?:can be reached|(?:is|are) reachable) from (?:",
        OTHER,
        "|[a-z]+ ⟨1⟩)",
        "|[a-z]+ <m> (?:can be reached|is reachable) from [a-z]+ <m>",
        "|(?:it is possible to|⟨1⟩ can|you can|we can) (?:(?:travel|get|go|move|walk) (?:between ",
        PAIR,
        "|from (?:any|every|each) [a-z]+ to ",
        OTHER,
        ")|reach ",
        OTHER,
        " from ",
        OTHER,
        "))",
        MEANS,
        r"|^(?:どの|任意の|全ての|すべての)(?:⟨2⟩つの|⟨2⟩)?[^⟨,]{1,4}(?:同士|の間|間|から[^⟨,]{3,8})[へにでをも]*,? ?(?:いくつかの|何本かの)?(?:[^⟨,]{1,3}を[^⟨,]{2,8}[てで])?(?:互いに)?(?:行き来|到達|移動)(?:することが)?(?:でき(?:る|ます)|可能(?:である|です)?)$"
    )
}

fn no_loops() -> &'static Regex {
    pattern!(
        r"(?:no [a-z]+|there (?:is|are) no [a-z]+(?: that| which)?) (?:connect|join|lead|go)(?:s|es|ing)? (?:from )?(?:an?|the same) [a-z]+ (?:to|with|and) itself"
    )
}

fn no_repeats() -> &'static Regex {
    const PAIR: &str = r"(?:any|every|each|a|the same)(?: unordered)? (?:pair of|⟨2⟩)(?: different| distinct)? [a-z]+";
    pattern!(
        "(?:there (?:is|are|can be) )?(?:at most|no more than) ⟨1⟩ [a-z]+ (?:directly )?(?:between|connecting|connects) ",
        PAIR,
        "|between ",
        PAIR,
        ",? there (?:is|can be) (?:at most|no more than) ⟨1⟩ [a-z]+",
        "|",
        PAIR,
        " (?:is|are) (?:directly )?connected by (?:at most|no more than) ⟨1⟩ [a-z]+",
        "|for ",
        PAIR,
        ",? there is at most ⟨1⟩ [a-z]+ (?:directly )?(?:connecting|between) them",
        "|^(?:どの|同じ|任意の)[^,]{1,12}(?:間に[もは]|を(?:直接)?結ぶ)[^⟨,]{1,3}は(?:高々|たかだか)⟨1⟩[本つ](?:である|です|しかない)?$",
        "|no ⟨2⟩ (?:different )?[a-z]+ connect ",
        PAIR,
        "|no (?:pair of|⟨2⟩) [a-z]+ (?:is|are) (?:directly )?connected by (?:more than ⟨1⟩|⟨2⟩ or more|multiple) [a-z]+"
    )
}

impl RuleFinder<'_> {
    pub(super) fn about_graph(&self, text: &str) -> Option<Vec<Reading>> {
        let acyclic = pattern!(
            r"^(?:the )?(?:given )?(?:directed )?(?:graph|<m>)(?: <m>)? (?:is (?:acyclic|a dag|a directed acyclic graph)|(?:has no|contains no|does not (?:have|contain)(?: any| a)?) directed cycles?)$",
            "|^(?:与えられる)?(?:グラフ|<m>)は(?:有向閉路を(?:含ま|持た)ない|dagである)$"
        );
        if self.is_directed && acyclic.is_match(text) {
            // Edges that all lead to a higher vertex make no cycle.
            return Some(vec![vec![Op::Less.of(self.edges().first()?.ends.clone())]]);
        }
        let mut phrases = Phrases::new(text);
        let mut properties = Properties {
            is_connected: phrases.remove(reachable()),
            has_no_loops: phrases.remove(no_loops()),
            has_no_repeats: phrases.remove(no_repeats()),
            is_tree: phrases.remove(pattern!(r"\btree\b|木")),
        };
        properties.is_connected |= phrases.remove(pattern!(r"\bconnected\b|連結"));
        let is_simple = phrases.remove(pattern!(r"\bsimple\b|単純"));
        // "Not connected" must not pass for "connected", so a denial has to be of these two.
        let is_denied = phrases.remove(pattern!(
            r"\b(?:no|(?:do|does|will) not (?:have|contain)|neither|without)\b",
            "|を?(?:持た|もた|含ま|含まれ|存在し)(?:ない|ず)|(?:存在し|含み|持ち|あり)ません|ない"
        ));
        let loops = phrases.remove(pattern!(r"(?:self[- ]?)?loops?|self-edges?|自己ループ|自己辺"));
        let repeats = phrases.remove(pattern!(r"(?:multi-? ?|(?:multiple|parallel|duplicated?|double|repeated) )(?:edges?|roads?)|[多二]重辺"));
        if is_denied != (loops || repeats) || pattern!("では?ない").is_match(text) {
            return None;
        }
        properties.has_no_loops |= is_simple || loops;
        properties.has_no_repeats |= is_simple || repeats;
        let Properties { has_no_loops, has_no_repeats, is_connected, is_tree } = properties;
        if !(has_no_loops || has_no_repeats || is_connected || is_tree) {
            return None;
        }
        // One spanning tree does not let every vertex reach every other along one-way edges.
        if is_connected && self.is_directed {
            return None;
        }
        phrases.remove(pattern!(
            r"before (?:processing )?(?:the |any )?quer(?:y|ies)|\binitial(?:ly)?\b|クエリを処理する前|初期状態",
            r"|(?:with|on|of) <m> (?:vertices|nodes)|<m>頂点の|\bedges ⟨\([^⟩]*⟩"
        ));
        // The graph may have a name, but with two names there are two graphs.
        phrases.take(pattern!(r"⟨[A-Z]⟩"));
        let fillers = pattern!(
            r"\b(?:graph|undirected|directed|has|contains?|there|or|nor|forms?|represent(?:s|ed)?|edges|it|these|this|roads|any|exists?",
            r"|as|by|valid|describes?|described|defines?|makes?|structure|will|be|always|also|provided|unweighted|weighted)\b",
            "|グラフ|無向|有向|をなす|を成す|を表す|される|および|[なやとも]"
        );
        if !phrases.has_only(fillers) {
            return None;
        }
        let edges = self.edges();
        if edges.is_empty() && is_tree && (self.has_parents() || !self.parent_arrays().is_empty()) {
            let is_earlier = |array: Expr| {
                let parent = Expr::Name(array.to_string(), vec![Expr::name("i")]);
                Op::Less.of([parent, Expr::name("i")])
            };
            return Some(vec![self.parent_arrays().into_iter().map(is_earlier).collect()]);
        }
        Some(edges.first()?.readings(properties))
    }

    /// Whether some array has each vertex's parent, below its own number. That is always a tree.
    pub(super) fn has_parents(&self) -> bool {
        let is_index = |limit: Expr| self.is_about_indices(&limit);
        self.names.iter().any(|name| self.upper_limits(name).any(is_index))
    }

    /// Arrays such as `P_2, \dots, P_N` whose values are vertices, and no ends of edges.
    pub(super) fn parent_arrays(&self) -> Vec<Expr> {
        let is_parents = |variable: &&Variable| {
            let Some(counter) = self.layout.counter(variable.scope) else { return false };
            counter.first == Expr::Number(2)
                && self.last_vertex(&variable.name).as_ref() == Some(&counter.last)
        };
        let is_end = |name: &str| {
            self.edges().iter().flat_map(|edges| &edges.ends).any(|end| end.as_name() == Some(name))
        };
        let arrays = self.layout.variables.iter().filter(is_parents).filter(|it| !is_end(&it.name));
        arrays.map(|array| Expr::name(&array.name)).collect()
    }

    /// Makes an array of parents a tree, by putting each parent before its child. False if the
    /// samples number their vertices otherwise.
    pub(super) fn take_as_parents(&mut self, array: &Expr) -> bool {
        let Some(variable) = self.variable(array) else { return false };
        let Some(counter) = self.layout.counter(variable.scope) else { return false };
        let parent = Expr::Name(variable.name.clone(), vec![Expr::name("i")]);
        // The array may start at the second vertex, or be numbered from 1 all the same.
        let op = if counter.first == Expr::Number(2) { Op::Less } else { Op::AtMost };
        let leaves_out_root = counter.length().as_name().is_none();
        self.has_parents()
            || leaves_out_root && self.accept(&[op.of([parent, Expr::name("i")])], &None)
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
