use crate::Gen;

pub fn generate(g: &mut Gen) -> String {
    g.int(1..=5000).to_string()
}

/// Counts the numbers that end on each key, one digit at a time.
pub fn brute(input: &str) -> String {
    const MODULUS: u64 = 1_000_000_007;
    let place = |key: usize| if key == 0 { (3, 1) } else { ((key - 1) / 3, (key - 1) % 3) };
    let is_move =
        |a: usize, b: usize| place(a).0.abs_diff(place(b).0) * place(a).1.abs_diff(place(b).1) == 2;
    let sources: Vec<Vec<usize>> =
        (0..10).map(|to| (0..10).filter(|&from| is_move(from, to)).collect()).collect();
    let mut counts = [1; 10];
    for _ in 1..input.trim().parse::<u32>().unwrap() {
        counts = std::array::from_fn(|key| {
            sources[key].iter().map(|&from| counts[from]).sum::<u64>() % MODULUS
        });
    }
    (counts.iter().sum::<u64>() % MODULUS).to_string()
}
