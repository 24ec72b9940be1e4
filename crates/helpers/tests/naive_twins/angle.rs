use helpers::angle::{compare_angles, sort_by_angle};

#[test]
fn the_order_matches_atan2_on_small_points() {
    let mut points = Vec::from_iter((-6..=6).flat_map(|x| (-6..=6).map(move |y| (x, y))));
    let angle = |(x, y): (i64, i64)| ((y as f64).atan2(x as f64) * 1e6).round() as i64;
    for &a in &points {
        assert!(points.iter().all(|&b| compare_angles(a, b) == angle(a).cmp(&angle(b))));
    }
    sort_by_angle(&mut points);
    assert!(points.windows(2).all(|pair| angle(pair[0]) <= angle(pair[1])));
}

#[test]
fn angles_that_a_float_cannot_tell_apart_are_ordered() {
    let (max, min) = (i64::MAX, i64::MIN);
    assert!(compare_angles((max - 1, max - 2), (max, max - 1)).is_lt());
    assert!(compare_angles((min, min), (min + 1, min)).is_lt());
}
