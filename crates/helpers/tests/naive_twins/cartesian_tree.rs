use crate::random::with_repeats;
use fastrand::Rng;
use helpers::cartesian_tree::CartesianTree;
use std::ops::Range;

/// Checks the subtree of a range, and returns its root.
fn check(
    tree: &CartesianTree,
    values: &[i64],
    range: Range<usize>,
    parent: Option<usize>,
) -> Option<usize> {
    let root = range.clone().min_by_key(|&i| values[i])?;
    let sides = [range.start..root, root + 1..range.end];
    assert_eq!(tree.children(root), sides.map(|side| check(tree, values, side, Some(root))));
    assert_eq!((tree.parent(root), tree.subtree(root)), (parent, range));
    Some(root)
}

#[test]
fn the_tree_matches_splitting_at_each_minimum() {
    let mut rng = Rng::with_seed(38);
    for n in 0..100 {
        let values = with_repeats(&mut rng, n);
        let tree = CartesianTree::new(&values);
        assert_eq!(tree.root(), check(&tree, &values, 0..n, None));
    }
}
