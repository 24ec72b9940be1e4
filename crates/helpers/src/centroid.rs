//! Centroid decomposition, with no recursion. A *centroid* cuts a tree into *branches* of at most half
//! its size, and each branch is cut in turn. Every path passes through exactly one centroid while it
//! is still whole, and each vertex is in O(log n) branches.
//!
//! ```
//! use helpers::centroid::decompose;
//!
//! // The centroids above each vertex, with their distances.
//! let (mut above, mut depths) = (vec![vec![]; 3], [0; 3]);
//! decompose(&[(0, 1), (1, 2)], |centroid, branches| {
//!     depths[centroid] = 0;
//!     for link in branches.iter().flatten() {
//!         depths[link.child] = depths[link.parent] + 1;
//!         above[link.child].push((centroid, depths[link.child]));
//!     }
//! });
//! assert_eq!(above, [vec![(1, 1)], vec![], vec![(1, 1)]]);
//! ```

use crate::graph::Edge;
use crate::rooting::{Link, leaves_first};

/// Calls `visit` once with each vertex as the centroid, before any vertex of its branches. A branch
/// has a link to each of its vertices, the first from the centroid and each after its parent's.
/// Panics unless the n - 1 edges form a tree on `0..n`. O(n log n).
pub fn decompose(edges: &[impl Edge], mut visit: impl FnMut(usize, &[Vec<Link>])) {
    // A part is kept as a branch. Of its first link only the child matters, which is its root.
    let mut whole = leaves_first(edges, 0);
    whole.push(Link { child: 0, parent: 0, edge: 0 });
    whole.reverse();
    let (mut sizes, mut homes) = (vec![0u32; whole.len()], vec![0u32; whole.len()]);
    let mut parts = vec![whole];
    while let Some(part) = parts.pop() {
        // Going up, the first subtree with more than half of the part is the centroid's.
        part.iter().for_each(|link| sizes[link.child] = 1);
        let mut at = part.len() - 1;
        while 2 * sizes[part[at].child] as usize <= part.len() {
            sizes[part[at].parent] += sizes[part[at].child];
            at -= 1;
        }
        let (centroid, first_branch) = (part[at].child, parts.len());

        // The links between the root and the centroid turn round, and start the branch above it.
        let (mut top, mut rest) = (centroid, Vec::new());
        if at > 0 {
            let mut upwards = Vec::with_capacity(part.len() - sizes[centroid] as usize);
            for &link in part[1..=at].iter().rev() {
                if link.child == top {
                    upwards.push(Link { child: link.parent, parent: link.child, ..link });
                    top = link.parent;
                } else {
                    rest.push(link);
                }
            }
            upwards.extend(rest.iter().rev());
            upwards.iter().for_each(|link| homes[link.child] = first_branch as u32);
            parts.push(upwards);
        }
        for &link in &part[at + 1..] {
            if link.parent == centroid {
                homes[link.child] = parts.len() as u32;
                parts.push(Vec::with_capacity(sizes[link.child] as usize));
            } else {
                homes[link.child] = homes[link.parent];
            }
            parts[homes[link.child] as usize].push(link);
        }
        visit(centroid, &parts[first_branch..]);
    }
}
