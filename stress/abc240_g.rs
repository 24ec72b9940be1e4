use crate::Gen;

const MODULUS: u64 = 998_244_353;

/// Mostly short walks, and some that are long enough for the convolutions to matter.
pub fn generate(g: &mut Gen) -> String {
    let longest = g.pick(&[12, 400, 40_000]);
    let n: i64 = g.int(1..=longest);
    let reach = n / g.pick(&[1, 3, 3]) + 1;
    let [x, y, z] = [(); 3].map(|()| g.int(-reach..=reach));
    format!("{n} {x} {y} {z}\n")
}

pub fn brute(input: &str) -> String {
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, target) = (numbers[0], [numbers[1], numbers[2], numbers[3]]);
    if n <= 12 { walk(n, target) } else { add_up(n, target) }.to_string()
}

/// Follows every walk, step by step.
fn walk(n: i64, target: [i64; 3]) -> u64 {
    let mut ways = std::collections::HashMap::from([([0; 3], 1)]);
    for _ in 0..n {
        for (point, count) in std::mem::take(&mut ways) {
            for direction in 0..6 {
                let mut next = point;
                next[direction / 2] += [1, -1][direction % 2];
                *ways.entry(next).or_default() += count;
            }
        }
    }
    ways.get(&target).map_or(0, |count: &u64| count % MODULUS)
}

/// Adds one term for each number of steps on the first axis, from tables of factorials.
fn add_up(n: i64, [x, y, z]: [i64; 3]) -> u64 {
    let size = n as usize + 1;
    let (mut factorial, mut inverse) = (vec![1; size], vec![1; size]);
    for i in 2..size {
        factorial[i] = factorial[i - 1] * i as u64 % MODULUS;
        inverse[i] = (MODULUS - MODULUS / i as u64) * inverse[MODULUS as usize % i] % MODULUS;
    }
    for i in 2..size {
        inverse[i] = inverse[i - 1] * inverse[i] % MODULUS;
    }
    let choose = |n: i64, k: i64| {
        factorial[n as usize] * inverse[k as usize] % MODULUS * inverse[(n - k) as usize] % MODULUS
    };
    let line = |steps: i64, end: i64| {
        if end.abs() > steps || (steps + end) % 2 != 0 {
            0
        } else {
            choose(steps, (steps + end) / 2)
        }
    };
    let term = |k| {
        choose(n, k) * line(k, x) % MODULUS * line(n - k, y + z) % MODULUS * line(n - k, y - z)
            % MODULUS
    };
    (0..=n).map(term).sum::<u64>() % MODULUS
}
