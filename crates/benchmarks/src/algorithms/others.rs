//! Polynomials, graphs, geometry and the tools for heuristics.

use super::{N, alone, beside, range, repeat};
use ac_library::{MfGraph, ModInt998244353 as Mint};
use anyhow::Result;
use fastrand::Rng;
use helpers::annealing::{Annealing, Timer};
use helpers::convolution::{convolution, portable_convolution};
use helpers::shortest_paths::{dijkstra, zero_one_bfs};
use helpers::{angle::sort_by_angle, bipartite_matching::bipartite_matching, doubling::Doubling};
use helpers::{graph::Graph, mo::visit_ranges, run_lengths::run_lengths};
use std::hint::black_box;

pub fn run() -> Result<()> {
    convolutions()?;
    graphs()?;

    let points = |rng: &mut Rng| {
        Vec::from_iter((0..N).map(|_| (rng.i64(-99_999..99_999), rng.i64(-99_999..99_999))))
    };
    beside(
        "sort_by_angle / sorting by atan2, which is inexact",
        |rng| {
            let mut points = points(rng);
            sort_by_angle(&mut points);
            points[N / 2]
        },
        |rng| {
            let angle = |(x, y): (i64, i64)| ((y as f64).atan2(x as f64), (x, y));
            let mut points = Vec::from_iter(points(rng).into_iter().map(angle));
            points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            points[N / 2].1
        },
    )?;
    alone("visit_ranges, the steps alone", |rng| {
        visit_ranges(&Vec::from_iter((0..N).map(|_| range(rng))), |step| _ = black_box(step));
        Ok(())
    })?;
    alone("run_lengths", |rng| Ok(run_lengths((0..N).map(|_| rng.bool()))))?;
    alone("Annealing and Rng, 10^7 moves", |_| {
        let mut schedule = Annealing::new(Timer::new(100.0), 10.0, 1.0);
        let mut rng = helpers::rng::Rng::new(1);
        Ok(repeat(10_000_000, || {
            (schedule.step() && schedule.accepts(rng.range(-99..9) as f64, &mut rng)) as usize
        }))
    })
}

fn convolutions() -> Result<()> {
    type Convolution = fn(&[Mint], &[Mint]) -> Vec<Mint>;
    let mut rng = Rng::with_seed(1);
    let [a, b] = [(); 2].map(|()| Vec::from_iter((0..1 << 19).map(|_| Mint::new(rng.u32(..)))));
    let digest = |multiply: Convolution| {
        let mut terms = multiply(&a, &b).into_iter();
        repeat(terms.len(), || terms.next().map_or(0, |term| term.val() as usize))
    };
    let paths: [(&str, Convolution); 2] =
        [("convolution", convolution), ("portable path", portable_convolution)];
    for (name, ours) in paths {
        let label = format!("{name}, 2^19 + 2^19 terms / ac-library-rs");
        beside(&label, |_| digest(ours), |_| digest(ac_library::convolution))?;
    }
    Ok(())
}

fn graphs() -> Result<()> {
    let mut rng = Rng::with_seed(1);
    let side = N / 3;
    let pairs = Vec::from_iter((0..N).map(|_| (rng.usize(..side), rng.usize(..side))));
    beside(
        "bipartite_matching / MfGraph",
        |_| bipartite_matching(side, side, &pairs).len(),
        |_| {
            let (mut network, source, sink) = (MfGraph::new(2 * side + 2), 2 * side, 2 * side + 1);
            let ends = (0..side).flat_map(|v| [(source, v), (side + v, sink)]);
            for (from, to) in ends.chain(pairs.iter().map(|&(a, b)| (a, side + b))) {
                network.add_edge(from, to, 1);
            }
            network.flow(source, sink)
        },
    )?;
    let graph = Graph::undirected(
        side,
        &Vec::from_iter(pairs.iter().map(|&(u, v)| (u, v, rng.usize(..2)))),
    );
    beside(
        "zero_one_bfs / dijkstra (BinaryHeap)",
        |_| zero_one_bfs(side, [0], |v| graph.edges(v)).distance(1),
        |_| dijkstra(side, [0], |v| graph.edges(v)).distance(1),
    )?;
    alone("Doubling, jumps of up to 10^18", |rng| {
        let max = 10u64.pow(18);
        let walks = Doubling::new(&Vec::from_iter((0..N).map(|_| rng.usize(..N))), max);
        Ok(repeat(N, || walks.jump(rng.usize(..N), rng.u64(..max))))
    })
}
