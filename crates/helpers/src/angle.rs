//! Orders points with integer coordinates by their angle, in exact arithmetic. The order is that of
//! `atan2(y, x)`: counterclockwise from just past the negative x axis, with the origin at angle 0.
//!
//! ```
//! use helpers::angle::{compare_angles, sort_by_angle};
//!
//! let mut points = [(-1, 0), (0, 1), (1, 0), (-1, -1)];
//! sort_by_angle(&mut points);
//! assert_eq!(points, [(-1, -1), (1, 0), (0, 1), (-1, 0)]);
//! assert!(compare_angles((1, 1), (5, 5)).is_eq());
//! ```

use crate::convex_hull::Point;
use std::cmp::Ordering;

/// Equal for points on one ray from the origin. Any `i64`s will do. O(1).
#[inline]
pub fn compare_angles(a: Point, b: Point) -> Ordering {
    sector(a).cmp(&sector(b)).then_with(|| compare_in_sector(a, b))
}

/// Points of one angle end up in no particular order. Any `i64`s will do. O(n log n).
pub fn sort_by_angle(points: &mut [Point]) {
    points.sort_unstable_by_key(|&point| sector(point));
    let mut rest = points;
    for current in 0..4 {
        let (same, later) =
            rest.split_at_mut(rest.partition_point(|&point| sector(point) == current));
        same.sort_unstable_by(|&a, &b| compare_in_sector(a, b));
        rest = later;
    }
}

/// Below the x axis, at angle 0, above the axis, or at angle π.
#[inline]
fn sector((x, y): Point) -> u8 {
    match y.cmp(&0) {
        Ordering::Less => 0,
        Ordering::Equal if x >= 0 => 1,
        Ordering::Greater => 2,
        Ordering::Equal => 3,
    }
}

#[inline]
fn compare_in_sector(a: Point, b: Point) -> Ordering {
    (a.1 as i128 * b.0 as i128).cmp(&(a.0 as i128 * b.1 as i128))
}
