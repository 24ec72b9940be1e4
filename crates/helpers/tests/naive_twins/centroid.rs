use crate::random::tree;
use fastrand::Rng;
use helpers::centroid::decompose;

#[test]
fn branches_are_halves_and_each_pair_is_split_once() {
    let mut rng = Rng::with_seed(58);
    for n in (1..50).cycle().take(200) {
        let (edges, mut splits) = (tree(&mut rng, n), vec![vec![0; n]; n]);
        decompose(&edges, |centroid, branches| {
            let size = 1 + branches.iter().map(Vec::len).sum::<usize>();
            let mut earlier = vec![centroid];
            splits[centroid][centroid] += 1;
            for branch in branches {
                assert!(2 * branch.len() <= size && branch[0].parent == centroid);
                for (i, link) in branch.iter().enumerate() {
                    assert!(
                        [(link.child, link.parent), (link.parent, link.child)]
                            .contains(&edges[link.edge])
                    );
                    assert!(i == 0 || branch[..i].iter().any(|above| above.child == link.parent));
                    for &other in &earlier {
                        splits[link.child][other] += 1;
                        splits[other][link.child] += 1;
                    }
                }
                earlier.extend(branch.iter().map(|link| link.child));
            }
        });
        assert_eq!(splits, vec![vec![1; n]; n]);
    }
}
