//! A balanced tree with a run of items in each node. The heights of a node's subtrees differ by one at
//! most, and only [`Node::join`] has to see to that: all else takes nodes apart and joins them again.

use super::run::{Item, LONGEST, Run, Summary};
use ac_library::MapMonoid;
use std::ops::Range;

pub type Tree<F> = Option<Box<Node<F>>>;

pub struct Node<F: MapMonoid> {
    /// Of the whole subtree. What it owes goes to the run and to both children.
    pub summary: Summary<F>,
    pub run: Run<F>,
    left: Tree<F>,
    right: Tree<F>,
    height: u8,
}

/// A lone node, with the trees that come before and after it.
pub struct Parts<F: MapMonoid>(pub Tree<F>, pub Box<Node<F>>, pub Tree<F>);

pub fn len<F: MapMonoid>(tree: &Tree<F>) -> usize {
    tree.as_ref().map_or(0, |node| node.summary.len)
}

fn height<F: MapMonoid>(tree: &Tree<F>) -> u8 {
    tree.as_ref().map_or(0, |node| node.height)
}

pub fn build<F: MapMonoid>(runs: &[&[Item<F>]]) -> Tree<F> {
    let middle = runs.len() / 2;
    let node = Node::new(runs.get(middle)?.to_vec());
    Some(node.over(build(&runs[..middle]), build(&runs[middle + 1..])))
}

#[inline(always)]
fn take_apart<F: MapMonoid>(tree: Tree<F>) -> Parts<F> {
    let mut root = tree.expect("a tree that is not empty");
    root.push_down();
    let (left, right) = (root.left.take(), root.right.take());
    Parts(left, root, right)
}

/// Splits around the node that has the item at an index.
pub fn split<F: MapMonoid>(tree: Tree<F>, index: usize) -> Parts<F> {
    let Parts(left, root, right) = take_apart(tree);
    let own = len(&left)..len(&left) + root.run.summary.len;
    if index < own.start {
        let Parts(before, found, after) = split(left, index);
        Parts(before, found, Some(root.join(after, right)))
    } else if index >= own.end {
        let Parts(before, found, after) = split(right, index - own.end);
        Parts(Some(root.join(left, before)), found, after)
    } else {
        Parts(left, root, right)
    }
}

pub fn concatenate<F: MapMonoid>(left: Tree<F>, right: Tree<F>) -> Tree<F> {
    if left.is_none() || right.is_none() {
        return left.or(right);
    }
    let Parts(_, first, rest) = split(right, 0);
    Some(first.join(left, rest))
}

/// Joins the parts after an edit, which may have left the node's run empty or too long.
pub fn mend<F: MapMonoid>(Parts(left, mut node, mut right): Parts<F>) -> Tree<F> {
    let length = node.run.summary.len;
    if length == 0 {
        return concatenate(left, right);
    }
    if length > LONGEST {
        let second_half = node.run.edit(|items| items.split_off(length / 2));
        right = Some(Node::new(second_half).join(None, right));
    }
    Some(node.join(left, right))
}

/// Lets `change` edit the run that has an index, or else the last one. It gets the index within that.
pub fn edit<F: MapMonoid, R>(
    tree: &mut Tree<F>,
    index: usize,
    change: impl FnOnce(&mut Vec<Item<F>>, usize) -> R,
) -> R {
    let Parts(mut left, mut root, mut right) = take_apart(tree.take());
    let own = len(&left)..len(&left) + root.run.summary.len;
    let result = if index < own.start {
        edit(&mut left, index, change)
    } else if index >= own.end && right.is_some() {
        edit(&mut right, index - own.end, change)
    } else {
        root.run.edit(|items| change(items, index - own.start))
    };
    *tree = mend(Parts(left, root, right));
    result
}

/// What [`visit`] comes to: a whole subtree or run, or only some of a run's items.
pub enum Piece<'a, F: MapMonoid> {
    Whole(&'a mut Summary<F>),
    Partial(&'a mut Run<F>, Range<usize>),
}

/// Gives the O(log n) pieces that make up a range, in order. They may be changed if `is_change`.
pub fn visit<F: MapMonoid>(
    tree: &mut Tree<F>,
    range: Range<usize>,
    is_change: bool,
    take: &mut impl FnMut(Piece<F>),
) {
    let node = match tree {
        Some(node) if !range.is_empty() => node,
        _ => return,
    };
    if range.len() == node.summary.len {
        return take(Piece::Whole(&mut node.summary));
    }
    node.push_down();
    let own = len(&node.left)..len(&node.left) + node.run.summary.len;
    let within = |start: usize, end: usize| {
        range.start.max(start).min(end) - start..range.end.max(start).min(end) - start
    };
    visit(&mut node.left, within(0, own.start), is_change, take);
    match within(own.start, own.end) {
        part if part.len() == own.len() => take(Piece::Whole(&mut node.run.summary)),
        part if !part.is_empty() => take(Piece::Partial(&mut node.run, part)),
        _ => {}
    }
    visit(&mut node.right, within(own.end, usize::MAX), is_change, take);
    if is_change {
        node.update();
    }
}

pub fn list<F: MapMonoid>(tree: &mut Tree<F>, items: &mut Vec<Item<F>>) {
    if let Some(node) = tree {
        node.push_down();
        list(&mut node.left, items);
        items.extend_from_slice(node.run.items());
        list(&mut node.right, items);
    }
}

impl<F: MapMonoid> Node<F> {
    pub fn new(items: Vec<Item<F>>) -> Box<Self> {
        let (summary, run) = (Summary::of(&[]), Run::new(items));
        Box::new(Node { summary, run, left: None, right: None, height: 0 })
    }

    /// A balanced tree of `left`, this lone node and `right`, in O(1 + their difference in height).
    fn join(self: Box<Self>, left: Tree<F>, right: Tree<F>) -> Box<Self> {
        if height(&left) > height(&right) + 1 {
            let Parts(outer, root, inner) = take_apart(left);
            root.rotated(outer, Some(self.join(inner, right)))
        } else if height(&right) > height(&left) + 1 {
            let Parts(inner, root, outer) = take_apart(right);
            root.rotated(Some(self.join(left, inner)), outer)
        } else {
            self.over(left, right)
        }
    }

    /// As `join`, for heights that differ by two at most.
    fn rotated(self: Box<Self>, left: Tree<F>, right: Tree<F>) -> Box<Self> {
        if height(&left) > height(&right) + 1 {
            let Parts(outer, top, inner) = take_apart(left);
            if height(&inner) <= height(&outer) {
                return top.over(outer, Some(self.over(inner, right)));
            }
            let Parts(a, middle, b) = take_apart(inner);
            middle.over(Some(top.over(outer, a)), Some(self.over(b, right)))
        } else if height(&right) > height(&left) + 1 {
            let Parts(inner, top, outer) = take_apart(right);
            if height(&inner) <= height(&outer) {
                return top.over(Some(self.over(left, inner)), outer);
            }
            let Parts(a, middle, b) = take_apart(inner);
            middle.over(Some(self.over(left, a)), Some(top.over(b, outer)))
        } else {
            self.over(left, right)
        }
    }

    fn over(mut self: Box<Self>, left: Tree<F>, right: Tree<F>) -> Box<Self> {
        self.height = 1 + height(&left).max(height(&right));
        (self.left, self.right) = (left, right);
        self.update();
        self
    }

    #[inline(always)]
    fn update(&mut self) {
        let own = &self.run.summary;
        self.summary = match (&self.left, &self.right) {
            (Some(left), Some(right)) => left.summary.then(own).then(&right.summary),
            (Some(left), None) => left.summary.then(own),
            (None, Some(right)) => own.then(&right.summary),
            (None, None) => own.then(&Summary::of(&[])),
        };
    }

    #[inline(always)]
    fn push_down(&mut self) {
        if self.summary.is_reversed {
            self.summary.is_reversed = false;
            std::mem::swap(&mut self.left, &mut self.right);
            self.for_each_part(Summary::reverse);
        }
        if let Some(map) = self.summary.pending.take() {
            self.for_each_part(|part| part.apply(&map));
        }
    }

    fn for_each_part(&mut self, mut change: impl FnMut(&mut Summary<F>)) {
        change(&mut self.run.summary);
        self.left.iter_mut().for_each(|left| change(&mut left.summary));
        self.right.iter_mut().for_each(|right| change(&mut right.summary));
    }
}
