//! Inputs for the problems about graphs and trees.

use super::{BILLION, LARGE, MEDIUM, MODULUS, below, lines, pair, residues, row};
use fastrand::Rng;
use std::collections::BTreeSet;

fn parent(rng: &mut Rng, shape: &str, v: usize) -> usize {
    match shape {
        "binary" => (v - 1) / 2,
        "path" => v - 1,
        "star" => 0,
        _ => rng.usize(..v),
    }
}

/// The two ends of each edge, with names and edges shuffled.
fn tree(rng: &mut Rng, shape: &str, n: usize) -> Vec<String> {
    let mut names = Vec::from_iter(0..n);
    rng.shuffle(&mut names);
    let mut edges = Vec::from_iter((1..n).map(|v| row([names[parent(rng, shape, v)], names[v]])));
    rng.shuffle(&mut edges);
    edges
}

pub fn jumps(rng: &mut Rng, shape: &str) -> String {
    let (edges, reach) = (tree(rng, shape, LARGE), if shape == "path" { LARGE / 3 } else { 30 });
    let queries = lines(LARGE, |_| format!("{} {}", below(rng, 2, LARGE), rng.usize(..reach)));
    format!("{LARGE} {LARGE}\n{}\n{queries}", edges.join("\n"))
}

pub fn ancestors(rng: &mut Rng, shape: &str) -> String {
    let parents = row((1..LARGE).map(|v| parent(rng, shape, v)));
    format!("{LARGE} {LARGE}\n{parents}\n{}", lines(LARGE, |_| pair(rng, LARGE)))
}

pub fn shortest_path(rng: &mut Rng, shape: &str) -> String {
    // A long, narrow grid makes a search with a plain queue (SPFA) visit each vertex many times.
    let n = if shape == "line" || shape == "star" { LARGE } else { LARGE / 4 };
    let mut edges =
        BTreeSet::from_iter((1..n).map(|v| (if shape == "star" { 0 } else { v - 1 }, v)));
    if shape == "grid" {
        edges.retain(|(_, v)| v % 10 != 0);
        edges.extend((10..n).map(|v| (v - 10, v)));
        edges.extend(edges.clone().into_iter().map(|(u, v)| (v, u)));
    }
    while shape == "random" && edges.len() < LARGE {
        let from = rng.usize(..n);
        edges.insert((from, (from + rng.usize(1..n)) % n));
    }
    let (mut edges, mut names) = (Vec::from_iter(edges), Vec::from_iter(0..n));
    rng.shuffle(&mut edges);
    rng.shuffle(&mut names);
    let edge = |i: usize| row([names[edges[i].0], names[edges[i].1], rng.usize(..=BILLION)]);
    format!("{n} {} {} {}\n{}", edges.len(), names[0], names[n - 1], lines(edges.len(), edge))
}

pub fn affine_tree(rng: &mut Rng, shape: &str) -> String {
    let (values, edges) = (residues(rng, 1, MEDIUM), tree(rng, shape, MEDIUM));
    let edge = |i| format!("{} {} {}", edges[i], rng.usize(1..MODULUS), rng.usize(..MODULUS));
    format!("{MEDIUM}\n{values}{}", lines(MEDIUM - 1, edge))
}

pub fn path_sums(rng: &mut Rng, shape: &str) -> String {
    let (values, edges) = (below(rng, LARGE, BILLION + 1), tree(rng, shape, LARGE));
    let query = |_| match rng.bool() {
        true => row([0, rng.usize(..LARGE), rng.usize(..=BILLION)]),
        false => format!("1 {}", below(rng, 2, LARGE)),
    };
    format!("{LARGE} {LARGE}\n{values}\n{}\n{}", edges.join("\n"), lines(LARGE, query))
}

pub fn bare_tree(rng: &mut Rng, shape: &str) -> String {
    format!("{MEDIUM}\n{}\n", tree(rng, shape, MEDIUM).join("\n"))
}

/// As many edges as vertices: any at all, or a path and one more.
pub fn undirected(rng: &mut Rng, shape: &str, n: usize) -> String {
    let mut edges = if shape == "path" { tree(rng, shape, n) } else { Vec::new() };
    edges.resize_with(n, || pair(rng, n));
    format!("{n} {n}\n{}\n", edges.join("\n"))
}

pub fn bipartite(rng: &mut Rng, shape: &str) -> String {
    // With three edges for each vertex, greedy choices first start to go wrong.
    let n = if shape == "cycle" { MEDIUM / 2 } else { MEDIUM / 3 };
    let mut names = Vec::from_iter(0..n);
    rng.shuffle(&mut names);
    let mut edges = BTreeSet::new();
    if shape == "cycle" {
        edges.extend((0..n).flat_map(|i| [i, (i + 1) % n].map(|j| [names[i], names[j]])));
    }
    while edges.len() < MEDIUM {
        let a = rng.usize(..n);
        let b = if shape == "band" { (a + rng.usize(..300)) % n } else { rng.usize(..n) };
        edges.insert([names[a], names[b]]);
    }
    let mut edges = Vec::from_iter(edges);
    rng.shuffle(&mut edges);
    format!("{n} {n} {MEDIUM}\n{}", lines(MEDIUM, |i| row(edges[i])))
}

pub fn trails(rng: &mut Rng, shape: &str) -> String {
    let cases = if shape == "many" { MEDIUM / 2 } else { 1 };
    let case = |_| {
        let size = MEDIUM / cases;
        let walk = Vec::from_iter((0..=size).map(|_| rng.usize(..size)));
        let mut edges = Vec::from_iter(walk.windows(2).map(|step| row([step[0], step[1]])));
        rng.shuffle(&mut edges);
        format!("{size} {size}\n{}", edges.join("\n"))
    };
    format!("{cases}\n{}", lines(cases, case))
}
