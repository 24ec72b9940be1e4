//! What chains of comparisons and ellipses mean.

use super::{Expr, Op};

/// A chain of long lists stands for many comparisons, and beyond this many it is refused.
const MOST_COMPARISONS: usize = 200;

/// The sign between two parts of a chain.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link {
    op: Op,
    /// `a > b` is `b < a`.
    is_reversed: bool,
}

impl Link {
    pub const ALL: [(&str, Link); 8] = [
        ("<=", Link { op: Op::AtMost, is_reversed: false }),
        ("<", Link { op: Op::Less, is_reversed: false }),
        (">=", Link { op: Op::AtMost, is_reversed: true }),
        (">", Link { op: Op::Less, is_reversed: true }),
        ("==", Link { op: Op::Equal, is_reversed: false }),
        ("!=", Link { op: Op::Unequal, is_reversed: false }),
        ("in", Link { op: Op::In, is_reversed: false }),
        ("\\in", Link { op: Op::In, is_reversed: false }),
    ];

    pub fn between(self, left: Expr, right: Expr) -> Expr {
        self.op.of(if self.is_reversed { [right, left] } else { [left, right] })
    }

    fn is_order(self) -> bool {
        matches!(self.op, Op::Less | Op::AtMost)
    }
}

/// The comparisons in a chain such as `1 <= A, B < N`, which has a link between each two lists.
pub(super) fn conditions(mut lists: Vec<Vec<Expr>>, mut links: Vec<Link>) -> Option<Expr> {
    if links.is_empty() {
        let mut items = lists.pop()?;
        return if items.len() == 1 { items.pop() } else { Some(Op::Tuple.of(items)) };
    }
    if let Some((at, cut)) = (1..links.len()).find_map(|at| Some((at, cut(&lists, &links, at)?))) {
        let mut later = lists.split_off(at + 1);
        later.insert(0, lists[at].split_off(cut));
        let later = conditions(later, links.split_off(at))?;
        return Some(Op::And.of([conditions(lists, links)?, later]));
    }
    if let Some(dots) = lists.iter().position(|list| *list == [Expr::Dots]) {
        return sequence(&lists, &links, dots);
    }
    // `i = 1, 2, \dots, N` has become `i = range(1, N)`, and `x = 0, 1` also names what x may be.
    if let ([left, right], [Link { op: Op::Equal, .. }]) = (&lists[..], &links[..])
        && (right.len() > 1 || matches!(right[0], Expr::Apply(Op::Range, _)))
    {
        let [item] = &left[..] else { return None };
        return Some(Op::In.of([item.clone(), Op::Set.of(right.clone())]));
    }
    // `a != b != c` may or may not mean that `a != c`.
    if links.iter().filter(|link| link.op == Op::Unequal).count() > 1 {
        return None;
    }
    let comparisons: usize = lists.windows(2).map(|pair| pair[0].len() * pair[1].len()).sum();
    if comparisons > MOST_COMPARISONS {
        return None;
    }
    let mut found = Vec::new();
    for (pair, link) in lists.windows(2).zip(links) {
        for left in &pair[0] {
            found.extend(pair[1].iter().map(|right| link.between(left.clone(), right.clone())));
        }
    }
    Expr::joined(Op::And, found)
}

/// Where a comma in the list `at` starts a new chain, as in `1 <= x <= N, 1 <= y` and
/// `x <= N, x != y`. In doubt it does not, since one chain says all that two would.
fn cut(lists: &[Vec<Expr>], links: &[Link], at: usize) -> Option<usize> {
    let (list, before, after) = (&lists[at], links[at - 1], links[at]);
    let goes_on = before.is_order() && after.is_order() && before.is_reversed == after.is_reversed;
    if list.len() < 2 {
        return None;
    }
    if let Some(constant) = list.iter().rposition(|item| item.constant().is_some()) {
        return Some(constant.max(1));
    }
    let repeats_an_item = lists[..at].concat().contains(&list[list.len() - 1]);
    if goes_on && !repeats_an_item { None } else { Some(1) }
}

/// `1 <= A_1 < \dots < A_N <= M` bounds every item, and orders each after the one before it.
/// The items may take turns, as in `L_1 < R_1 < L_2 < \dots < R_N`.
fn sequence(lists: &[Vec<Expr>], links: &[Link], dots: usize) -> Option<Expr> {
    let single = |list: &Vec<Expr>| (list.len() == 1).then(|| list[0].clone());
    let items: Vec<_> = lists.iter().map(single).collect::<Option<_>>()?;
    let is_member = |item: &Expr| item.as_name().is_some() && !item.parts().is_empty();
    let is_like = |one: &Expr, other: &Expr| spanning(one, other).is_some() && is_member(one);
    let (before, after) = (&items[..dots], &items[dots + 1..]);
    let last = after.iter().rposition(|item| before.iter().any(|other| is_like(item, other)))?;
    let last = dots + 1 + last;
    let position =
        varying_subscript(before.iter().find(|item| is_like(item, &items[last]))?, &items[last])?;
    let is_counted = |item: &Expr| item.parts().get(position).and_then(Expr::constant).is_some();
    let first =
        dots - before.iter().rev().take_while(|item| is_member(item) && is_counted(item)).count();
    let start = items[first].parts().get(position)?;
    let period = before[first..].iter().take_while(|item| item.parts()[position] == *start).count();

    let index = Expr::name(if position == 0 { "i" } else { "j" });
    let member = |turn: usize, offset: i128| {
        let mut subscripts = items[first + turn].parts().to_vec();
        *subscripts.get_mut(position)? = index.plus(offset);
        Some(Expr::Name(items[first + turn].as_name()?.into(), subscripts))
    };
    let direction = links[first];
    if !direction.is_order() || items[last].as_name() != items[first + period - 1].as_name() {
        return None;
    }
    let mut found = Vec::new();
    // An end that equals something, as in `0 = A_1 < \dots`, also bounds the other items.
    let loosened =
        |link: Link| if link.is_order() { link } else { Link { op: Op::AtMost, ..direction } };
    for at in (0..first).chain(last..links.len()) {
        let (link, left, right) = (links[at], items[at].clone(), items[at + 1].clone());
        if at + 1 == first {
            found.push(loosened(link).between(left.clone(), member(0, 0)?));
        } else if at == last {
            found.push(loosened(link).between(member(period - 1, 0)?, right.clone()));
        }
        if !link.is_order() || at + 1 != first && at != last {
            found.push(link.between(left, right));
        }
    }
    for turn in 1..period {
        found.push(links[first + turn - 1].between(member(turn - 1, 0)?, member(turn, 0)?));
    }
    found.push(links[first + period - 1].between(member(period - 1, -1)?, member(0, 0)?));
    Expr::joined(Op::And, found)
}

fn varying_subscript(first: &Expr, last: &Expr) -> Option<usize> {
    first.parts().iter().zip(last.parts()).position(|(first, last)| first != last)
}

/// What runs from `first` to `last`: `|S[*]|` for `|S_1|` and `|S_N|`.
pub(crate) fn spanning(first: &Expr, last: &Expr) -> Option<Expr> {
    let pairs = first.parts().iter().zip(last.parts());
    match (first, last) {
        _ if first == last => Some(first.clone()),
        _ if first.parts().len() != last.parts().len() => None,
        (Expr::Name(name, _), Expr::Name(other, _)) if name == other => {
            let subscript = |(first, last): (&Expr, _)| {
                if first == last { first.clone() } else { Expr::Every }
            };
            Some(Expr::Name(name.clone(), pairs.map(subscript).collect()))
        }
        (Expr::Apply(op, _), Expr::Apply(other, _)) if op == other => Some(
            op.of(pairs.map(|(first, last)| spanning(first, last)).collect::<Option<Vec<_>>>()?),
        ),
        _ => None,
    }
}

/// Replaces `A_1, A_2, \dots, A_N` by `A[*]`, and `1, 2, \dots, N` by `range(1, N)`.
pub(super) fn without_dots(mut items: Vec<Expr>) -> Option<Vec<Expr>> {
    while let Some(dots) = items.iter().position(|item| *item == Expr::Dots) {
        if items.len() == 1 {
            break;
        }
        let (previous, last) = (items.get(dots.checked_sub(1)?)?, items.get(dots + 1)?);
        let (first, whole) = if let Expr::Number(_) = previous {
            let follows = |at: &usize| items[*at].plus(1) == items[at + 1];
            let first = (0..dots - 1).rev().take_while(follows).last().unwrap_or(dots - 1);
            // In `1, 3, \dots, N` the step is not 1.
            if first > 0 {
                return None;
            }
            (first, Op::Range.of([items[first].clone(), last.clone()]))
        } else {
            let whole = spanning(previous, last)?;
            let is_member = |at: &usize| spanning(&items[*at], last).as_ref() == Some(&whole);
            ((0..dots).rev().take_while(is_member).last()?, whole)
        };
        items.splice(first..dots + 2, [whole]);
    }
    Some(items)
}

/// Adds up terms, where `A_1 + \dots + A_N` is `sum(A[*])`.
pub(super) fn total(terms: Vec<Expr>) -> Option<Expr> {
    if terms.len() == 1 || !terms.contains(&Expr::Dots) {
        return Expr::joined(Op::Add, terms);
    }
    let summed = |term: Expr| {
        if term.walk().contains(&&Expr::Every) { Op::Sum.of([term]) } else { term }
    };
    Expr::joined(Op::Add, without_dots(terms)?.into_iter().map(summed))
}
