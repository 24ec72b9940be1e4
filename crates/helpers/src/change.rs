//! `chmin!` and `chmax!`. They are macros so that the new value can read the table that it changes.

/// Lowers a place to a value if that is less, and says whether it did.
///
/// ```
/// use helpers::chmin;
///
/// let mut cost = vec![3, 9];
/// assert!(chmin!(cost[1], cost[0] + 2));
/// assert!(!chmin!(cost[1], 5));
/// assert_eq!(cost, [3, 5]);
/// ```
///
/// The values need only `PartialOrd`, so floats will do, and a NaN changes nothing. The value is
/// worked out first and then the place, each once. O(1), with one comparison.
#[macro_export]
macro_rules! chmin {
    ($place:expr, $value:expr $(,)?) => {{
        let value = $value;
        let place = &mut $place;
        let is_less = value < *place;
        if is_less {
            *place = value;
        }
        is_less
    }};
}

/// Raises a place to a value if that is greater, and says whether it did. See [`chmin!`]. O(1).
///
/// ```
/// let mut best = 1.5;
/// helpers::chmax!(best, 2.5);
/// assert_eq!(best, 2.5);
/// ```
#[macro_export]
macro_rules! chmax {
    ($place:expr, $value:expr $(,)?) => {{
        let value = $value;
        let place = &mut $place;
        let is_greater = value > *place;
        if is_greater {
            *place = value;
        }
        is_greater
    }};
}
