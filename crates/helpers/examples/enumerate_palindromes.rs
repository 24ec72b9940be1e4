// https://judge.yosupo.jp/problem/enumerate_palindromes
//
// Manacher's method: inside a known palindrome, each centre starts from the length of its mirror
// image. O(N).

use helpers::{input::Input, manacher::Palindromes, output::Output};

fn main() {
    Output::stdout().words(Palindromes::new(Input::stdin().word()).lengths());
}
