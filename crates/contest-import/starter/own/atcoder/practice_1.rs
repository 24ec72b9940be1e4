// https://atcoder.jp/contests/practice/tasks/practice_1
// A first problem to try the commands on: print the sum of three numbers, and a word.

use proconio::input;

fn main() {
    input! {
        numbers: [u32; 3],
        word: String,
    }
    println!("{} {word}", numbers.iter().sum::<u32>());
}
