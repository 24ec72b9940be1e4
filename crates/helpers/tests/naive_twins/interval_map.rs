use crate::random::range;
use fastrand::Rng;
use helpers::interval_map::IntervalMap;

#[test]
fn intervals_match_a_value_for_each_key() {
    let mut rng = Rng::with_seed(43);
    for n in 1..30 {
        let (mut map, mut cells) = (IntervalMap::new(), vec![None; n]);
        for _ in 0..100 {
            let (keys, value) = (range(&mut rng, n), rng.u8(..3).checked_sub(1));
            let old = match value {
                Some(value) => map.insert(keys.clone(), value),
                None => map.remove(keys.clone()),
            };
            let old = old.into_iter().flat_map(|(keys, value)| keys.map(move |key| (key, value)));
            assert!(old.eq(keys.clone().filter_map(|key| Some((key, cells[key]?)))));
            cells[keys].fill(value);

            let run = |key: usize| {
                let start = (0..key).rfind(|&i| cells[i] != cells[key]).map_or(0, |i| i + 1);
                let end = (key..n).find(|&i| cells[i] != cells[key]).unwrap_or(n);
                Some((start..end, cells[key].as_ref()?))
            };
            for key in 0..n {
                assert_eq!((map.get(key), map.first_from(key)), (run(key), (key..n).find_map(run)));
            }
            let mut runs = Vec::from_iter((0..n).filter_map(run));
            runs.dedup();
            assert_eq!((map.len(), Vec::from_iter(map.iter())), (runs.len(), runs));
        }
    }
}
