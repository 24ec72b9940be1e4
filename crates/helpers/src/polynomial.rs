//! The product of many polynomials, and the values of one at many points. A polynomial is a slice of
//! modints, lowest power first.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::polynomial::{evaluate, product};
//!
//! let cube = product(&[[1, 1].map(Mint::new); 3]);
//! assert_eq!(cube, [1, 3, 3, 1].map(Mint::new));
//! assert_eq!(evaluate(&cube, &[0, 1, 9].map(Mint::new)), [1, 8, 1000].map(Mint::new));
//! ```

use crate::convolution::{convolution, product_terms};
use crate::power_series::inverse;
use ac_library::modint::ModIntBase;

/// So few points are quicker to treat one by one.
const FEW: usize = 16;

/// `[1]` if there are no factors, and empty if one of them is. Any modulus will do. O(n log^2 n) for
/// n terms in all.
pub fn product<T: ModIntBase>(factors: &[impl AsRef<[T]>]) -> Vec<T> {
    match factors {
        [] => vec![T::new(1)],
        [only] => only.as_ref().to_vec(),
        [a, b] => convolution(a.as_ref(), b.as_ref()),
        _ => {
            let (left, right) = factors.split_at(factors.len() / 2);
            convolution(&product(left), &product(right))
        }
    }
}

/// The value of `f` at each point. Any modulus will do, and points may repeat. O(n log n + m log^2 m)
/// for n terms and m points.
pub fn evaluate<T: ModIntBase>(f: &[T], points: &[T]) -> Vec<T> {
    if f.len().min(points.len()) <= FEW {
        return points.iter().map(|&x| horner(f.iter().rev(), x)).collect();
    }
    // With F for f backwards, f(p) is term n - 1 of F / (1 - p x). A node for k points gets the k
    // terms up to that one of F / Q, where Q is the product of its 1 - p x. Multiplying those by the Q
    // of one child leaves the terms for the other.
    let root = Node::new(points);
    let backwards = Vec::from_iter(f.iter().rev().copied());
    let wanted = f.len().saturating_sub(points.len())..f.len();
    let mut terms = vec![T::raw(0); points.len() - wanted.len()];
    terms.extend(product_terms(&backwards, &inverse(&root.whole(), f.len()), wanted));
    let mut values = Vec::with_capacity(points.len());
    root.descend(points, &terms, &mut values);
    values
}

fn horner<'a, T: ModIntBase + 'a>(highest_first: impl Iterator<Item = &'a T>, x: T) -> T {
    highest_first.fold(T::raw(0), |value, &term| value * x + term)
}

struct Node<T> {
    /// Q is `1 + x * tail`. Leaving out the 1 keeps 2^k points within a transform of 2^k terms.
    tail: Vec<T>,
    /// Two halves of the points, or none if those are few.
    children: Vec<Node<T>>,
}

impl<T: ModIntBase> Node<T> {
    fn new(points: &[T]) -> Self {
        if points.len() <= FEW {
            let mut q = vec![T::raw(0); points.len() + 1];
            q[0] = T::new(1);
            for (done, &point) in points.iter().enumerate() {
                (0..=done).rev().for_each(|i| q[i + 1] = q[i + 1] - q[i] * point);
            }
            return Node { tail: q.split_off(1), children: Vec::new() };
        }
        let (left, right) = points.split_at(points.len() / 2);
        let (left, right) = (Self::new(left), Self::new(right));
        let mut tail = convolution(&left.tail, &right.tail);
        tail.insert(0, T::raw(0));
        for child in [&left, &right] {
            tail.iter_mut().zip(&child.tail).for_each(|(sum, &term)| *sum += term);
        }
        Node { tail, children: vec![left, right] }
    }

    fn whole(&self) -> Vec<T> {
        [&[T::new(1)], &self.tail[..]].concat()
    }

    fn descend(&self, points: &[T], terms: &[T], values: &mut Vec<T>) {
        if let [left, right] = &self.children[..] {
            let (first, second) = points.split_at(left.tail.len());
            for (child, points, other) in [(left, first, right), (right, second, left)] {
                let wanted = other.tail.len()..terms.len();
                child.descend(points, &product_terms(terms, &other.whole(), wanted), values);
            }
        } else {
            // This is the remainder of f by the product of x - p, highest power first.
            let remainder = product_terms(terms, &self.whole(), 0..terms.len());
            values.extend(points.iter().map(|&x| horner(remainder.iter(), x)));
        }
    }
}
