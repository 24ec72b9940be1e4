//! Between LeetCode's level order and a list of nodes in which any numbers make a tree.
//!
//! A node is `[value, children]`, where 1 stands for a left child and 2 for a right one. So
//! `[5,null,7]` is `[[5,2],[7,0]]`. Children are left out once every node has a place, and a node
//! that would end the tree too early gets a left child.

use serde_json::{Value, json};

/// The highest value of `children`.
const BOTH_CHILDREN: i64 = 3;

pub fn nodes(level_order: &[Value]) -> Value {
    let present = level_order.iter().filter(|value| !value.is_null());
    let has = |place: usize| u8::from(level_order.get(place).is_some_and(|it| !it.is_null()));
    present
        .enumerate()
        .map(|(at, value)| json!([value, has(2 * at + 1) + 2 * has(2 * at + 2)]))
        .collect()
}

/// In a search tree, the values are moved so that they rise from left to right.
pub fn level_order(nodes: &[[i64; 2]], is_search: bool) -> Value {
    let mut children = vec![[None; 2]; nodes.len()];
    let mut placed = 1;
    for (at, &[_, wanted]) in nodes.iter().enumerate() {
        let is_last_chance = placed == at + 1 && wanted & BOTH_CHILDREN == 0;
        for (side, is_wanted) in
            [wanted & 1 != 0 || is_last_chance, wanted & 2 != 0].into_iter().enumerate()
        {
            if is_wanted && placed < nodes.len() {
                children[at][side] = Some(placed);
                placed += 1;
            }
        }
    }
    let mut values: Vec<_> = nodes.iter().map(|[value, _]| *value).collect();
    if is_search {
        let mut rising = values.clone();
        rising.sort_unstable();
        for (node, value) in in_order(&children).into_iter().zip(rising) {
            values[node] = value;
        }
    }
    let below_root = children.iter().flatten().map(|child| child.map(|child| values[child]));
    let mut places: Vec<_> = [values.first().copied()].into_iter().chain(below_root).collect();
    while places.last() == Some(&None) {
        places.pop();
    }
    places.into()
}

/// The nodes from left to right. A tree may be a long path, so this does not recurse.
fn in_order(children: &[[Option<usize>; 2]]) -> Vec<usize> {
    let (mut order, mut waiting) = (Vec::new(), Vec::new());
    let mut next = if children.is_empty() { None } else { Some(0) };
    loop {
        while let Some(node) = next {
            waiting.push(node);
            next = children[node][0];
        }
        let Some(node) = waiting.pop() else { return order };
        order.push(node);
        next = children[node][1];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_comes_back_as_it_was() {
        for tree in [json!([]), json!([5, null, 7]), json!([1, 2, 3, null, 4, 5, null, null, 6])] {
            let pairs: Vec<[i64; 2]> =
                serde_json::from_value(nodes(tree.as_array().unwrap())).unwrap();
            assert_eq!(level_order(&pairs, false), tree);
        }
    }

    #[test]
    fn any_numbers_make_a_tree_of_all_the_nodes() {
        assert_eq!(level_order(&[[1, 0], [2, 0], [3, 0]], false), json!([1, 2, null, 3]));
        assert_eq!(level_order(&[[1, 3], [2, 3], [3, 3], [4, 3]], true), json!([3, 2, 4, 1]));
    }
}
