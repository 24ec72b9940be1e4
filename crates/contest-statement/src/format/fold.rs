//! Finds the repetitions in a written format: `A_1 A_2 \dots A_N` is `A_i` for `i` from 1 to `N`.
//!
//! Values within a line and lines within a format fold in the same way, shortest group first, so
//! that the inner repetitions of jagged rows are gone when the outer one is looked for.

use super::Counter;
use crate::notation::{Expr, Op};
use std::ops::Range;

/// With no ellipsis, as in `A_1 A_2 A_3`, it takes this many to make an array.
const FEWEST_LISTED: usize = 3;
/// The name of each index, until the depth of its repetition is known.
pub(super) const INDEX: &str = "#";

/// A [`Node`](super::Node) in the making.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Value(Expr),
    Literal(String),
    Dots,
    Line(Vec<Piece>),
    Repeat(Counter, Vec<Piece>),
}

/// `None` if an ellipsis is left over.
pub(super) fn fold(pieces: Vec<Piece>) -> Option<Vec<Piece>> {
    let fold_line = |piece| match piece {
        Piece::Line(cells) => fold(cells).map(Piece::Line),
        other => Some(other),
    };
    let mut pieces: Vec<_> = pieces.into_iter().map(fold_line).collect::<Option<_>>()?;
    while pieces.contains(&Piece::Dots) {
        let Folded { replaced, repeat } = narrowest_fold(&pieces)?;
        pieces.splice(replaced, [repeat]);
    }
    for width in 1..=pieces.len() / 2 {
        for start in 0..pieces.len() {
            if let Some(Folded { replaced, repeat }) = fold_listed(&pieces, start, width) {
                pieces.splice(replaced, [repeat]);
            }
        }
    }
    Some(pieces)
}

/// A repetition, and the pieces that it stands for.
struct Folded {
    replaced: Range<usize>,
    repeat: Piece,
}

fn narrowest_fold(pieces: &[Piece]) -> Option<Folded> {
    for width in 1..pieces.len() {
        for dots in width..pieces.len() - width {
            if let Some(folded) = fold_dots(pieces, dots, width) {
                return Some(folded);
            }
        }
    }
    None
}

/// Folds groups of `width` pieces around the ellipsis at `dots`, if they are alike.
fn fold_dots(pieces: &[Piece], dots: usize, width: usize) -> Option<Folded> {
    let group = |start: usize| pieces.get(start..start + width);
    if pieces[dots] != Piece::Dots {
        return None;
    }
    let position = step(group(dots - width)?, group(dots + 1)?)?.position;
    let follows = |one, other| Some(step(group(one)?, group(other)?)?.is_next_at(position));
    let (mut first, mut last) = (dots - width, dots + 1);
    while first >= width && follows(first - width, first) == Some(true) {
        first -= width;
    }
    while follows(last, last + width) == Some(true) {
        last += width;
    }
    let second = if first + width < dots { first + width } else { last };
    let repeat = repeat(group(first)?, group(second)?, group(last)?)?;
    Some(Folded { replaced: first..last + width, repeat })
}

/// Folds groups that are all written out.
fn fold_listed(pieces: &[Piece], start: usize, width: usize) -> Option<Folded> {
    let groups: Vec<_> = pieces.get(start..)?.chunks_exact(width).collect();
    let first =
        step(groups.first()?, groups.get(1)?).filter(|step| step.from.constant().is_some())?;
    let follows = |pair: &&[&[Piece]]| {
        step(pair[0], pair[1]).is_some_and(|step| step.is_next_at(first.position))
    };
    let count = 1 + groups.windows(2).take_while(follows).count();
    // Two rows that are arrays themselves are a matrix.
    let is_matrix = count > 1 && values(groups[0]).iter().all(|value| value.parts().len() > 1);
    if count < FEWEST_LISTED && !is_matrix {
        return None;
    }
    let repeat = repeat(groups[0], groups[1], groups[count - 1])?;
    Some(Folded { replaced: start..start + count * width, repeat })
}

/// How the subscript that counts changes from one group to another.
struct Step {
    position: usize,
    from: Expr,
    to: Expr,
}

impl Step {
    fn is_next_at(&self, position: usize) -> bool {
        let counts_down =
            self.from.constant().is_none() && self.from.plus(-1) == self.to.simplified();
        self.position == position && (self.from.plus(1) == self.to.simplified() || counts_down)
    }
}

/// `None` unless both groups have the same names, and every value has changed.
fn step(one: &[Piece], other: &[Piece]) -> Option<Step> {
    let (one, other) = (values(one), values(other));
    let is_alike = |(one, other): (&&Expr, &&Expr)| {
        one.as_name() == other.as_name() && one.parts().len() == other.parts().len() && one != other
    };
    if one.len() != other.len() || !one.iter().zip(&other).all(is_alike) {
        return None;
    }
    let pairs = one.first()?.parts().iter().zip(other[0].parts());
    let (position, (from, to)) = pairs.enumerate().find(|(_, (from, to))| from != to)?;
    Some(Step { position, from: from.clone(), to: to.clone() })
}

/// The values in the pieces. An ellipsis among them is a value like no other.
fn values(pieces: &[Piece]) -> Vec<&Expr> {
    let mut found = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Value(value) => found.push(value),
            Piece::Literal(_) => {}
            Piece::Dots => found.push(&Expr::Dots),
            Piece::Line(pieces) | Piece::Repeat(_, pieces) => found.extend(values(pieces)),
        }
    }
    found
}

/// The repetition that starts with `first`, of which `second` is any later group.
fn repeat(first: &[Piece], second: &[Piece], last: &[Piece]) -> Option<Piece> {
    let whole = step(first, last)?;
    // Each level of nesting has an index of its own.
    let index = INDEX.repeat(1 + depth(first));
    let generalizer = Generalizer { step: step(first, second)?, index: Expr::name(&index) };
    let body = generalizer.pieces(first, second)?;
    let counter = Counter { index, first: whole.from, last: whole.to };
    Some(Piece::Repeat(counter, body))
}

fn depth(pieces: &[Piece]) -> usize {
    let of = |piece: &Piece| match piece {
        Piece::Line(pieces) => depth(pieces),
        Piece::Repeat(_, pieces) => 1 + depth(pieces),
        _ => 0,
    };
    pieces.iter().map(of).max().unwrap_or(0)
}

/// Writes what two groups have in common in terms of an index.
struct Generalizer {
    step: Step,
    index: Expr,
}

impl Generalizer {
    fn pieces(&self, one: &[Piece], other: &[Piece]) -> Option<Vec<Piece>> {
        let piece = |(one, other): (&Piece, &Piece)| {
            Some(match (one, other) {
                (Piece::Value(one), Piece::Value(other)) => Piece::Value(self.expr(one, other)?),
                (Piece::Line(one), Piece::Line(other)) => Piece::Line(self.pieces(one, other)?),
                (Piece::Repeat(counter, one), Piece::Repeat(later, other)) => {
                    self.inner(counter, [&later.first, &later.last], self.pieces(one, other)?)?
                }
                // The tip of a triangle is a run of one.
                (Piece::Repeat(counter, one), Piece::Value(tip)) => {
                    let (only, outer) = tip.parts().split_last()?;
                    let subscripts = [outer, &[Expr::name(&counter.index)]].concat();
                    let other = [Piece::Value(Expr::Name(tip.as_name()?.into(), subscripts))];
                    self.inner(counter, [only, only], self.pieces(one, &other)?)?
                }
                _ if one == other => one.clone(),
                _ => return None,
            })
        };
        if let ([Piece::Value(_), ..], [Piece::Repeat(..)]) = (one, other) {
            // A triangle that widens: the later row shows what the rows are like.
            let Step { position, from, to } = &self.step;
            let step = Step { position: *position, from: to.clone(), to: from.clone() };
            return Generalizer { step, index: self.index.clone() }.pieces(other, &one[..1]);
        }
        if one.len() != other.len() {
            return None;
        }
        one.iter().zip(other).map(piece).collect()
    }

    fn inner(&self, counter: &Counter, later: [&Expr; 2], body: Vec<Piece>) -> Option<Piece> {
        let (first, last) =
            (self.expr(&counter.first, later[0])?, self.expr(&counter.last, later[1])?);
        Some(Piece::Repeat(Counter { index: counter.index.clone(), first, last }, body))
    }

    /// What is `one` in the first group and `other` in the second: `i + 1` for 2 and 3.
    fn expr(&self, one: &Expr, other: &Expr) -> Option<Expr> {
        if one == other {
            return Some(one.clone());
        }
        let minus = |left: &Expr, right: &Expr| Op::Subtract.of([left.clone(), right.clone()]);
        let moved = |slope: i128, to: &Expr| {
            let distance = Op::Multiply.of([Expr::Number(slope), minus(to, &self.step.from)]);
            Op::Add.of([one.clone(), distance]).simplified()
        };
        let fits = |slope: &i128| {
            minus(&moved(*slope, &self.step.to), other).simplified() == Expr::Number(0)
        };
        if let Some(slope) = [1, -1, 2].into_iter().find(fits) {
            return Some(moved(slope, &self.index));
        }
        let pairs = one.parts().iter().zip(other.parts());
        let parts = pairs.map(|(one, other)| self.expr(one, other)).collect::<Option<Vec<_>>>()?;
        match (one, other) {
            (Expr::Name(name, _), Expr::Name(other, _)) if name == other => {
                Some(Expr::Name(name.clone(), parts))
            }
            (Expr::Apply(op, _), Expr::Apply(other, _)) if op == other => Some(op.of(parts)),
            _ => None,
        }
    }
}
