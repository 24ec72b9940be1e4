//! Sums of products of modints, with no division in their loops, and with AVX2 where the processor
//! has it.

use crate::vectorised::vectorised;
use ac_library::modint::ModIntBase;

/// A sum of `u64`s that may itself be too large for one.
#[derive(Default)]
struct Sum {
    wrapped: u64,
    high_halves: u64,
}

impl Sum {
    #[inline]
    fn plus<'a, T: ModIntBase + 'a>(mut self, pairs: impl Iterator<Item = (&'a T, &'a T)>) -> T {
        for (x, y) in pairs {
            let product = x.val() as u64 * y.val() as u64;
            self.wrapped = self.wrapped.wrapping_add(product);
            self.high_halves += product >> 32;
        }
        let low_halves = self.wrapped.wrapping_sub(self.high_halves << 32);
        T::new(((T::new(self.high_halves).val() as u64) << 32) + low_halves)
    }
}

/// The sum of `a[i] * b[i]`, as far as both go.
pub fn dot<T: ModIntBase>(a: &[T], b: &[T]) -> T {
    let (sum, done) = vector_part(a, b);
    sum.plus(a[done..].iter().zip(&b[done..]))
}

/// As [`dot`] with `b` backwards, for short slices of one length.
#[inline]
pub fn reversed_dot<T: ModIntBase>(a: &[T], b: &[T]) -> T {
    Sum::default().plus(a.iter().zip(b.iter().rev()))
}

/// Adds `factor * source[i]` to each `target[i]`, as far as both go.
pub fn add_multiple<T: ModIntBase>(target: &mut [T], source: &[T], factor: T) {
    // Shoup's method: with this quotient, the multiple of the modulus to take away is right or one short.
    let modulus = T::modulus();
    let quotient = (((factor.val() as u64) << 32) / modulus as u64) as u32;
    vectorised(
        #[inline(always)]
        move || {
            let reduce = |x: u32| x.min(x.wrapping_sub(modulus));
            for (sum, x) in target.iter_mut().zip(source) {
                let multiple = ((x.val() as u64 * quotient as u64) >> 32) as u32;
                let product = x.val().wrapping_mul(factor.val());
                let product = reduce(product.wrapping_sub(multiple.wrapping_mul(modulus)));
                *sum = T::raw(reduce(sum.val() + product));
            }
        },
    );
}

/// The sum of as many first products as vectors can take, and their number.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn vector_part<T: ModIntBase>(a: &[T], b: &[T]) -> (Sum, usize) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return (unsafe { sum_of_eights(a, b) }, a.len().min(b.len()) / 8 * 8);
    }
    (Sum::default(), 0)
}

/// # Safety
/// The processor must have AVX2.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
unsafe fn sum_of_eights<T: ModIntBase>(a: &[T], b: &[T]) -> Sum {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    // SAFETY, for both closures: a vector is any 32 bytes.
    let load = |part: &[T]| {
        // This becomes one load, which `array::from_fn` does not on rustc 1.63.
        let mut lanes = [0; 8];
        lanes.iter_mut().zip(part).for_each(|(lane, x)| *lane = x.val());
        unsafe { transmute::<[u32; 8], __m256i>(lanes) }
    };
    let total = |lanes| {
        unsafe { transmute::<__m256i, [u64; 4]>(lanes) }.iter().copied().fold(0, u64::wrapping_add)
    };
    let (mut wrapped, mut high_halves) = (_mm256_setzero_si256(), _mm256_setzero_si256());
    for (x, y) in a.chunks_exact(8).zip(b.chunks_exact(8)) {
        let (x, y) = (load(x), load(y));
        // Modints are below 2^31, so two products fit in a lane.
        let odd = _mm256_mul_epu32(_mm256_srli_epi64(x, 32), _mm256_srli_epi64(y, 32));
        let pairs = _mm256_add_epi64(_mm256_mul_epu32(x, y), odd);
        wrapped = _mm256_add_epi64(wrapped, pairs);
        high_halves = _mm256_add_epi64(high_halves, _mm256_srli_epi64(pairs, 32));
    }
    Sum { wrapped: total(wrapped), high_halves: total(high_halves) }
}
