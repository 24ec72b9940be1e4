// https://judge.yosupo.jp/problem/product_of_polynomial_sequence
//
// Multiply the products of the two halves. Each level of that takes O(D log D), so O(N + D log D
// log N) in all.

use ac_library::ModInt998244353 as Mint;
use helpers::{input::Input, output::Output, polynomial::product};

fn main() {
    let mut input = Input::stdin();
    let (mut terms, mut starts) = (Vec::<Mint>::new(), vec![0]);
    for _ in 0..input.read::<usize>() {
        let degree: usize = input.read();
        terms.extend((0..=degree).map(|_| input.read::<Mint>()));
        starts.push(terms.len());
    }
    let factors: Vec<_> = starts.windows(2).map(|ends| &terms[ends[0]..ends[1]]).collect();
    Output::stdout().words(product(&factors));
}
