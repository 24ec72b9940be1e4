//! The convex hull of points with integer coordinates, in exact arithmetic.
//!
//! ```
//! use helpers::convex_hull::convex_hull;
//!
//! assert_eq!(convex_hull(&[(0, 2), (1, 1), (2, 0), (0, 0)]), [(0, 0), (2, 0), (0, 2)]);
//! assert_eq!(convex_hull(&[(3, 3), (1, 1), (2, 2), (1, 1)]), [(1, 1), (3, 3)]);
//! ```

/// `(x, y)`.
pub type Point = (i64, i64);

/// Twice the area of a triangle: positive if its corners are counterclockwise, negative if
/// clockwise. Coordinates are below 2^62 in size. O(1).
#[inline]
pub fn cross(a: Point, b: Point, c: Point) -> i128 {
    (b.0 - a.0) as i128 * (c.1 - a.1) as i128 - (b.1 - a.1) as i128 * (c.0 - a.0) as i128
}

/// The corners, counterclockwise from the least point. A point within a side is not a corner.
/// Coordinates are below 2^62 in size. Points may repeat or lie on one line, and there may be none.
/// O(n log n).
pub fn convex_hull(points: &[Point]) -> Vec<Point> {
    let mut points = points.to_vec();
    points.sort_unstable();
    points.dedup();
    if points.len() <= 2 {
        return points;
    }
    let mut hull = half(points.iter());
    hull.extend(half(points.iter().rev()));
    hull
}

/// The chain of left turns from the first point up to the last, which starts the other half.
fn half<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut chain = Vec::new();
    for &point in points {
        while matches!(chain[..], [.., a, b] if cross(a, b, point) <= 0) {
            chain.pop();
        }
        chain.push(point);
    }
    chain.pop();
    chain
}
