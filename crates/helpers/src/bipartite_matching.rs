//! A largest matching in a bipartite graph (Hopcroft and Karp), with no recursion.
//!
//! ```
//! use helpers::bipartite_matching::bipartite_matching;
//!
//! assert_eq!(bipartite_matching(3, 2, &[(0, 0), (0, 1), (1, 0)]), [(0, 1), (1, 0)]);
//! ```

use crate::graph::Graph;

const NONE: u32 = u32::MAX;

/// As many of the edges as can be taken with no end in common, ascending. An edge goes from one of
/// `0..left` to one of `0..right`, and may repeat. Panics if an end is outside those. O(m sqrt n + n).
pub fn bipartite_matching(
    left: usize,
    right: usize,
    edges: &[(usize, usize)],
) -> Vec<(usize, usize)> {
    assert!(
        edges.iter().all(|&(a, b)| a < left && b < right),
        "an edge has an end outside its side"
    );
    // The right side's vertices are numbered after the left side's.
    let both_ways = |&(a, b): &(usize, usize)| [(a, (left + b) as u32), (left + b, a as u32)];
    let graph = Graph::grouped(left + right, edges.iter().flat_map(both_ways));
    let mut partners = greedy_matching(&graph, left + right);
    let mut is_largest = false;
    while !is_largest {
        is_largest = augment(&graph, left, &mut partners) == 0;
    }
    let matched = (0..left).filter(|&a| partners[a] != NONE);
    matched.map(|a| (a, partners[a] as usize - left)).collect()
}

/// Each vertex's partner in a first matching (Karp and Sipser). A vertex with one free neighbour
/// loses nothing by taking it, so those go first. That alone settles forests and cycles.
fn greedy_matching(graph: &Graph<u32>, n: usize) -> Vec<u32> {
    let mut partners = vec![NONE; n];
    let mut choices = Vec::from_iter((0..n).map(|v| graph.edges(v).len() as u32));
    let mut forced = Vec::from_iter((0..n).filter(|&v| choices[v] == 1));
    let mut others = 0..n;
    while let Some(v) = forced.pop().or_else(|| others.next()) {
        if partners[v] != NONE || choices[v] == 0 {
            continue;
        }
        let free = graph.edges(v).find(|&u| partners[u as usize] == NONE);
        let u = free.expect("a choice is a free neighbour") as usize;
        (partners[v], partners[u]) = (u as u32, v as u32);
        for neighbour in graph.edges(v).chain(graph.edges(u)).map(|w| w as usize) {
            choices[neighbour] -= 1;
            if choices[neighbour] == 1 {
                forced.push(neighbour);
            }
        }
    }
    partners
}

/// Flips disjoint paths between free vertices, among them a maximal set of the shortest. Returns how
/// many.
fn augment(graph: &Graph<u32>, left: usize, partners: &mut [u32]) -> usize {
    // A left vertex's level is how many matched edges it takes to get there from a free one.
    let mut levels = vec![NONE; left];
    let mut queue = Vec::from_iter((0..left).filter(|&a| partners[a] == NONE));
    queue.iter().for_each(|&a| levels[a] = 0);
    let (free, mut done) = (queue.len(), 0);
    while let Some(&a) = queue.get(done) {
        done += 1;
        for next in graph.edges(a).map(|b| partners[b as usize]) {
            if next != NONE && levels[next as usize] == NONE {
                levels[next as usize] = levels[a] + 1;
                queue.push(next as usize);
            }
        }
    }

    let (mut flipped, mut path) = (0, Vec::new());
    for &start in &queue[..free] {
        path.push((start, graph.edges(start)));
        while let Some((_, exits)) = path.last_mut() {
            match exits.next().map(|b| (b, partners[b as usize])) {
                None => drop(path.pop()),
                Some((mut b, NONE)) => {
                    for (a, _) in path.drain(..).rev() {
                        partners[b as usize] = a as u32;
                        b = std::mem::replace(&mut partners[a], b);
                    }
                    flipped += 1;
                }
                Some((_, next)) if levels[next as usize] as usize == path.len() => {
                    levels[next as usize] = NONE; // No later path of this round may use it.
                    path.push((next as usize, graph.edges(next as usize)));
                }
                Some(_) => {}
            }
        }
    }
    flipped
}
