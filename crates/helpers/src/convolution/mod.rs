//! The product of two polynomials over ac-library's modints, with AVX2 where the processor has it.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::convolution::{convolution, product_terms};
//!
//! let (a, b) = ([1, 2].map(Mint::new), [1, 10, 100].map(Mint::new));
//! assert_eq!(convolution(&a, &b), [1, 12, 120, 200].map(Mint::new));
//! assert_eq!(product_terms(&a, &b, 2..5), [120, 200, 0].map(Mint::new));
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lanes;
mod transform;

use self::lanes::{Block, LANES};
use self::transform::Transform;
use ac_library::modint::ModIntBase;
use ac_library::pow_mod;
use std::ops::Range;

/// One build of [`Transform::multiply`].
type Kernel = fn(&Transform, &mut [Block], &mut [Block]);

/// Term k is the sum of `a[i] * b[k - i]`. The result is empty if `a` or `b` is. Any modulus up to
/// 2^31 will do, static or dynamic. Panics if there are over 2^26 terms and no modulus at hand has
/// such a transform. O(n log n). A prime below 2^30 that is one more than a multiple of a large
/// power of two, such as 998244353, takes one pass. Any other modulus, such as 10^9 + 7, takes
/// three.
pub fn convolution<T: ModIntBase>(a: &[T], b: &[T]) -> Vec<T> {
    product_terms(a, b, 0..product_length(a, b))
}

/// Only these terms of the [`convolution`], with zeros past its end, and with its constraints and
/// panics. O(n log n), but leaving out terms at both ends can halve the work.
pub fn product_terms<T: ModIntBase>(a: &[T], b: &[T], terms: Range<usize>) -> Vec<T> {
    terms_with(fastest_kernel(), a, b, terms)
}

/// [`convolution`] as a processor without AVX2 runs it, for tests and benchmarks. O(n log n).
pub fn portable_convolution<T: ModIntBase>(a: &[T], b: &[T]) -> Vec<T> {
    terms_with(Transform::multiply::<Block>, a, b, 0..product_length(a, b))
}

fn fastest_kernel() -> Kernel {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return |transform, a, b| unsafe { avx2::multiply(transform, a, b) };
    }
    Transform::multiply::<Block>
}

fn product_length<T>(a: &[T], b: &[T]) -> usize {
    if a.is_empty() || b.is_empty() { 0 } else { a.len() + b.len() - 1 }
}

fn terms_with<T: ModIntBase>(kernel: Kernel, a: &[T], b: &[T], terms: Range<usize>) -> Vec<T> {
    let (a, b) = (&a[..a.len().min(terms.end)], &b[..b.len().min(terms.end)]);
    // A transform adds term k + size to term k, which is harmless below the terms that are wanted.
    let size = terms.end.max(product_length(a, b).saturating_sub(terms.start));
    let size = size.max(2 * LANES).next_power_of_two();
    // A transform costs about as much as 4 plain products for each term, and 500 to set up.
    if a.len().min(b.len()) * terms.len() <= 4 * size + 500 {
        let term = |k: usize| {
            let indices = (k + 1).saturating_sub(b.len())..a.len().min(k + 1);
            indices.fold(T::raw(0), |sum, i| sum + a[i] * b[k - i])
        };
        return terms.map(term).collect();
    }

    let product = |modulus: u32| {
        let transform = Transform::new(modulus, size / LANES)?;
        let mut product = blocks(a, size);
        kernel(&transform, &mut product, &mut blocks(b, size));
        Some(move |k: usize| product[k / LANES].0[k % LANES])
    };
    if let Some(term) = product(T::modulus()) {
        return terms.map(|k| T::raw(term(k))).collect();
    }

    // Each exact term is below PQR, so it is x + P (y + Q z) for some x < P, y < Q and z < R.
    const P: u64 = 880_803_841;
    const Q: u64 = 897_581_057;
    const R: u64 = 998_244_353;
    let [mod_p, mod_q, mod_r] =
        [P, Q, R].map(|prime| product(prime as u32).expect("at most 2^26 terms"));
    let inverse = |x: u64, prime: u64| pow_mod(x as i64, prime as i64 - 2, prime as u32) as u64;
    let (over_p, over_pq) = (inverse(P, Q), inverse(P * Q, R));
    let pq = T::new(P * Q);
    let term = |k: usize| {
        let x = mod_p(k) as u64;
        let y = (mod_q(k) as u64 + Q - x) * over_p % Q;
        let z = (mod_r(k) as u64 + R - (x + P * y) % R) * over_pq % R;
        T::new(x + P * y) + pq * T::new(z)
    };
    terms.map(term).collect()
}

/// The terms, padded with zeros to `size`.
fn blocks<T: ModIntBase>(terms: &[T], size: usize) -> Vec<Block> {
    let mut blocks = vec![Block([0; LANES]); size / LANES];
    for (block, terms) in blocks.iter_mut().zip(terms.chunks(LANES)) {
        for (lane, term) in block.0.iter_mut().zip(terms) {
            *lane = term.val();
        }
    }
    blocks
}
