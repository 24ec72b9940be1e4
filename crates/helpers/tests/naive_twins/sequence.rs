use crate::random::{Joined, range};
use ac_library::MapMonoid;
use fastrand::Rng;
use helpers::affine::Affine;
use helpers::sequence::{Items, Sequence};

/// Neither its products nor its maps commute.
impl MapMonoid for Joined {
    type M = Self;
    type F = Affine<i64>;

    fn identity_map() -> Self::F {
        Affine { a: 1, b: 0 }
    }

    fn mapping(map: &Self::F, items: &Vec<i64>) -> Vec<i64> {
        items.iter().map(|&x| map.at(x)).collect()
    }

    fn composition(second: &Self::F, first: &Self::F) -> Self::F {
        first.then(*second)
    }
}

#[test]
fn changes_match_a_vector() {
    let mut rng = Rng::with_seed(44);
    for n in (0..20).chain([64, 65, 100, 300, 700]) {
        let mut items = Vec::from_iter(0..n);
        let mut sequence = Sequence::<Joined>::new(items.iter().map(|&x| vec![x]));
        for round in 0..600 {
            let (part, x) = (range(&mut rng, items.len()), rng.i64(..) % 1000);
            let i = part.start;
            match rng.u8(..7) {
                0 => {
                    for _ in 0..if round % 50 == 0 { 70 } else { 1 } {
                        sequence.insert(i, vec![x]);
                        items.insert(i, x);
                    }
                }
                1 if i < items.len() => assert_eq!(sequence.remove(i), [items.remove(i)]),
                2 if i < items.len() => {
                    assert_eq!(sequence.get(i), [std::mem::replace(&mut items[i], x)]);
                    sequence.set(i, vec![x]);
                }
                3 => {
                    sequence.reverse(part.clone());
                    items[part].reverse();
                }
                4 => {
                    sequence.apply_range(part.clone(), Affine { a: -1, b: x });
                    items[part].iter_mut().for_each(|item| *item = x - *item);
                }
                5 => {
                    let back = sequence.split_off(i);
                    let front = std::mem::replace(&mut sequence, back);
                    sequence.append(front);
                    items.rotate_left(i);
                }
                _ => assert_eq!(sequence.prod(part.clone()), items[part]),
            }
        }
        assert_eq!((sequence.len(), sequence.to_vec().concat()), (items.len(), items));
    }
}

/// A tree that lost its balance would overflow this stack.
#[test]
fn growing_at_the_ends_needs_little_stack() {
    let grow = || {
        let mut sequence = Sequence::<Items<u32>>::new([]);
        for item in 0..10_000 {
            sequence.insert(0, item);
            sequence.append(Sequence::new([item]));
        }
        sequence.to_vec()
    };
    let items =
        std::thread::Builder::new().stack_size(1 << 16).spawn(grow).unwrap().join().unwrap();
    assert!(items.into_iter().eq((0..10_000).rev().chain(0..10_000)));
}
