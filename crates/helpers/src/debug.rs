//! `debug!`, which can stay in a submission. The bundler sets `cfg(contest_bundle)`; cargo does not.

/// Prints its place and each expression with its value on standard error, in local builds only.
/// `contest test` and `contest watch` show that for a case that fails.
///
/// ```
/// let (n, a) = (2, vec![3, 4]);
/// helpers::debug!(n, a[1] + 1, a); // [atcoder/a.rs:2] n = 2, a[1] + 1 = 5, a = [3, 4]
/// ```
///
/// The values need `Debug`, and are only borrowed. In a bundle they are not even worked out, so a
/// call costs nothing there, and must not do anything that the solution relies on.
#[cfg(not(contest_bundle))]
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {{
        let values: &[::std::string::String] =
            &[$(::std::format!(" {} = {:?}", ::std::stringify!($value), &$value)),*];
        ::std::eprintln!("[{}:{}]{}", ::std::file!(), ::std::line!(), values.join(","));
    }};
}

// The values are still named, so that a variable that is only printed does not count as unused.
#[cfg(contest_bundle)]
#[macro_export]
macro_rules! debug {
    ($($value:expr),* $(,)?) => {
        if false {
            $(let _ = &$value;)*
        }
    };
}
