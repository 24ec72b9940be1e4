//! Draws the edges of trees and of dense graphs.

use super::Shape;
use super::columns::{Room, Rows};
use super::draw::{Drawer, Style};
use crate::model::{Demand, Term, VariableId};
use crate::notation::Op;
use rustc_hash::FxHashSet;

pub(super) type Edge = [i128; 2];

/// Edges, and the two variables that hold their ends.
pub(super) struct Graph {
    pub ends: [VariableId; 2],
    pub edges: Vec<Edge>,
}

/// Fewer rows than this find their pairs by chance, however dense they are.
const FEWEST_DENSE_ROWS: usize = 30;

/// How each new vertex of a tree picks its parent.
#[derive(Clone, Copy)]
enum Growth {
    Anywhere,
    Path,
    Star,
    Binary,
    /// Among the last few, which makes a deep tree with short branches.
    Deep,
}

/// The edges of a tree on `count` vertices, numbered from `first`.
pub(super) fn tree(drawer: &mut Drawer, count: usize, first: i128) -> Vec<Edge> {
    use Growth::*;
    let (growth, is_shuffled) = match drawer.style {
        Style::Large(Shape::Path | Shape::HeavyPath | Shape::Cycle) => (Path, false),
        Style::Large(Shape::Star) => (Star, false),
        Style::Varied(_) => {
            let growths = [Anywhere, Anywhere, Anywhere, Path, Path, Star, Binary, Deep];
            (growths[drawer.index(growths.len())], drawer.index(3) > 0)
        }
        _ => (Anywhere, true),
    };
    let mut labels: Vec<_> = (first..).take(count).collect();
    if is_shuffled {
        drawer.shuffle(&mut labels);
    }
    let mut edges = Vec::new();
    for child in 1..count {
        let parent = match growth {
            Anywhere => drawer.index(child),
            Path => child - 1,
            Star => 0,
            Binary => (child - 1) / 2,
            Deep => child - 1 - drawer.index(child.min(3)),
        };
        let mut edge = [labels[parent], labels[child]];
        if is_shuffled {
            drawer.shuffle(&mut edge);
        }
        edges.push(edge);
    }
    if is_shuffled {
        drawer.shuffle(&mut edges);
    }
    edges
}

/// Where the rows need most of the distinct pairs that there are, chance takes very long to find
/// the last ones. Then all pairs are listed and shuffled. The edges of `tree` come first.
pub(super) fn dense_pairs(
    rows: &Rows,
    tree: &[Edge],
    drawer: &mut Drawer,
) -> Result<Option<Graph>, Room> {
    let Some(Pair { ends, is_unordered }) = distinct_pair(rows) else { return Ok(None) };
    let [from, to] = ends.map(|id| rows.ranges[id]);
    let area = from.count().saturating_mul(to.count());
    if rows.count < FEWEST_DENSE_ROWS || area / 5 > rows.count {
        return Ok(None);
    }
    let holds = |op: Op, left: VariableId, right: VariableId| {
        let wanted = Term::apply(op, Term::value(left), Term::value(right));
        rows.plan.conditions[rows.scope].iter().any(|condition| condition.term == wanted)
    };
    let [u, v] = ends;
    let is_rising = holds(Op::Less, u, v) || holds(Op::AtMost, u, v);
    let is_falling = holds(Op::Less, v, u) || holds(Op::AtMost, v, u);
    let has_loops = ![Op::Less, Op::Unequal].iter().any(|op| holds(*op, u, v) || holds(*op, v, u));
    let is_one_way = is_unordered || is_rising || is_falling;
    let mut taken: FxHashSet<Edge> = tree.iter().copied().collect();
    if is_one_way {
        taken.extend(tree.iter().map(|[one, other]| [*other, *one]));
    }

    let mut edges = tree.to_vec();
    for one in from.low..=from.high {
        for other in to.low..=to.high {
            let is_mirror = is_one_way && if is_falling { one < other } else { one > other };
            if !is_mirror && (has_loops || one != other) && !taken.contains(&[one, other]) {
                edges.push([one, other]);
            }
        }
    }
    if edges.len() < rows.count {
        return Err(Room(edges.len()));
    }
    drawer.shuffle(&mut edges[tree.len()..]);
    edges.truncate(rows.count);
    if is_unordered && !is_rising && !is_falling && from == to {
        edges[tree.len()..].iter_mut().for_each(|edge| drawer.shuffle(edge));
    }
    Ok(Some(Graph { ends, edges }))
}

struct Pair {
    ends: [VariableId; 2],
    is_unordered: bool,
}

/// Two variables of the rows whose pairs must be distinct.
fn distinct_pair(rows: &Rows) -> Option<Pair> {
    let is_own = |id: &VariableId| rows.plan.layout.variables[*id].scope == rows.scope;
    for rule in rows.plan.rules.iter().filter(|rule| rule.home != rows.scope) {
        if let Demand::Distinct(keys) = &rule.demand
            && let [key] = &keys[..]
            && let [one, other] = &key.terms[..]
            && let (Some(one), Some(other)) = (one.as_variable(), other.as_variable())
            && [one, other].iter().all(is_own)
        {
            return Some(Pair { ends: [one, other], is_unordered: key.is_unordered });
        }
    }
    None
}
