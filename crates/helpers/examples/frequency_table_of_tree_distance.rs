// https://judge.yosupo.jp/problem/frequency_table_of_tree_distance
//
// Count each path at the first centroid that it passes. There, the counts by depth in one branch
// convolve with those of the branches before it. Taking the shallow ones first makes each
// convolution as short as its branch. O(N log^2 N).

use ac_library::{ModInt998244353 as Mint, convolution_i64};
use helpers::{centroid::decompose, convolution::convolution, input::Input, output::Output};

/// The exact convolution of counts. One modulus is enough unless the tree is very bushy.
fn pairs(a: &[i64], b: &[i64]) -> Vec<i64> {
    if a.iter().sum::<i64>() * b.iter().max().unwrap() >= Mint::modulus().into() {
        return convolution_i64(a, b);
    }
    let [a, b] = [a, b].map(|counts| Vec::from_iter(counts.iter().map(|&x| Mint::raw(x as u32))));
    convolution(&a, &b).iter().map(|count| count.val().into()).collect()
}

fn add(sums: &mut [i64], counts: &[i64]) {
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read();
    let (mut table, mut depths) = (vec![0; n], vec![0; n]);
    decompose(&input.vec::<(usize, usize)>(n - 1), |centroid, branches| {
        depths[centroid] = 0;
        let mut profiles = Vec::new();
        for branch in branches {
            branch.iter().for_each(|link| depths[link.child] = depths[link.parent] + 1);
            let deepest = branch.iter().map(|link| depths[link.child]).max().unwrap();
            let mut counts = vec![0; deepest + 1];
            branch.iter().for_each(|link| counts[depths[link.child]] += 1);
            add(&mut table, &counts); // The paths that end at the centroid.
            profiles.push(counts);
        }
        profiles.sort_by_key(Vec::len);
        for i in 1..profiles.len() {
            let earlier = std::mem::take(&mut profiles[i - 1]);
            add(&mut table, &pairs(&earlier, &profiles[i]));
            add(&mut profiles[i], &earlier);
        }
    });
    Output::stdout().words(&table[1..]);
}
