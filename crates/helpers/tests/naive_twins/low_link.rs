use crate::random::edges;
use ac_library::Dsu;
use fastrand::Rng;
use helpers::low_link::LowLink;

fn sorted(mut groups: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    groups.iter_mut().for_each(|group| group.sort());
    groups.sort();
    groups
}

#[test]
fn answers_match_deleting_each_edge_and_vertex() {
    let mut rng = Rng::with_seed(55);
    for n in (1..8).cycle().take(300) {
        let edges = edges(&mut rng, n, 0..1);
        // The components of the vertices in a set of bits, without some edges.
        let components = |set: usize, without: &[usize]| {
            let mut dsu = Dsu::new(n);
            for (i, &(u, v, _)) in edges.iter().enumerate() {
                if set >> u & set >> v & 1 == 1 && !without.contains(&i) {
                    dsu.merge(u, v);
                }
            }
            Vec::from_iter(dsu.groups().into_iter().filter(|group| set >> group[0] & 1 == 1))
        };
        let (graph, all) = (LowLink::new(n, &edges), (1 << n) - 1);
        let count = components(all, &[]).len();
        let bridges =
            Vec::from_iter((0..edges.len()).filter(|&i| components(all, &[i]).len() > count));
        assert_eq!(graph.bridges(), bridges);
        assert_eq!(sorted(graph.two_edge_components()), sorted(components(all, &bridges)));
        let cuts = (0..n).filter(|v| components(all ^ 1 << v, &[]).len() > count);
        assert_eq!(graph.cut_vertices(), Vec::from_iter(cuts));

        let is_uncut = |&set: &usize| (0..=n).all(|v| components(set & !(1 << v), &[]).len() <= 1);
        let uncut = Vec::from_iter((1..=all).filter(is_uncut));
        let largest = uncut
            .iter()
            .filter(|&&set| uncut.iter().all(|&other| other == set || set & !other != 0));
        let blocks = largest.map(|&set| components(set, &[]).concat()).collect();
        assert_eq!(sorted(graph.biconnected_components()), sorted(blocks));
    }
}
