//! The result of a tree DP for every choice of the root, with no recursion.
//!
//! With a root chosen, the DP's value at v is `finish(product, v)`. The product, in the monoid `M`,
//! is of `lift(the child's value, link)` over the children of v.
//!
//! ```
//! use ac_library::Max;
//! use helpers::rerooting::reroot;
//!
//! // The distance from each vertex to the farthest one.
//! let edges = [(0, 1, 5), (1, 2, 1), (1, 3, 2)];
//! let farthest = reroot::<Max<u64>, _>(&edges, |&far, _| far, |far, link| far + edges[link.edge].2);
//! assert_eq!(farthest, [7, 5, 6, 7]);
//! ```

use crate::graph::Edge;
use crate::rooting::{Link, leaves_first};
use ac_library::Monoid;

/// The DP's value at each vertex when that vertex is the root. The monoid is commutative, and needs
/// no inverses. Panics unless the n - 1 edges form a tree on `0..n`. O(n) calls of each closure and
/// of the monoid's operation, on stars too.
pub fn reroot<M: Monoid, T>(
    edges: &[impl Edge],
    finish: impl Fn(&M::S, usize) -> T,
    lift: impl Fn(T, Link) -> M::S,
) -> Vec<T> {
    let across = |product: &M::S, link: Link| lift(finish(product, link.child), link);
    let mut products = vec![M::identity(); edges.len() + 1];

    // Going up, each child notes the product of the siblings that came before it.
    let mut notes = Vec::with_capacity(edges.len());
    for link in leaves_first(edges, 0) {
        let lifted = across(&products[link.child], link);
        let product = M::binary_operation(&products[link.parent], &lifted);
        let before = std::mem::replace(&mut products[link.parent], product);
        notes.push((link, before, lifted));
    }

    // Going down meets them in the opposite order, so the parent's new product has all the others.
    products[0] = M::identity();
    for (link, before, lifted) in notes.into_iter().rev() {
        let others = M::binary_operation(&before, &products[link.parent]);
        products[link.child] =
            across(&others, Link { child: link.parent, parent: link.child, ..link });
        products[link.parent] = M::binary_operation(&lifted, &products[link.parent]);
    }
    products.iter().enumerate().map(|(v, product)| finish(product, v)).collect()
}
