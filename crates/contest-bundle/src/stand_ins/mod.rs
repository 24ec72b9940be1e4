//! Small crates of our own that take the place of dependencies which no bundle could hold.
//!
//! `rand` reaches the operating system through `getrandom` and `libc`, which are mostly native
//! declarations. Its default generator does its arithmetic through `ppv-lite86`, which even trimmed
//! is larger than Codeforces' limit. The generators themselves are always the real crates' code.
//!
//! Each text uses only the standard library of rustc 1.63, and means the same in every edition.

#[cfg(test)]
#[allow(dead_code, reason = "it is inlined as text, and compiled here to be tested")]
mod getrandom;

use contest_base::package::Package;

#[derive(Clone, Copy, Hash, PartialEq, Eq)]
pub struct StandIn {
    pub text: &'static str,
    /// Those of the real crate's dependencies that it uses too.
    pub dependencies: &'static [&'static str],
}

/// The crate that `user` gets in place of `dependency`, if there is one.
pub fn find(user: &Package, dependency: &Package) -> Option<StandIn> {
    let alone = |text| Some(StandIn { text, dependencies: &[] });
    let is_of = |package: &Package, series: &[&str]| {
        package.is_from_registry() && series.iter().any(|start| package.version.starts_with(start))
    };
    match (&*user.name, &*dependency.name) {
        (_, "getrandom") if is_of(dependency, &["0.1.", "0.2.", "0.3.", "0.4."]) => Some(StandIn {
            text: concat!(include_str!("getrandom.rs"), include_str!("sys_rng.rs")),
            dependencies: &["rand_core"],
        }),
        ("rand", "libc") if is_of(user, &["0.7.", "0.8."]) => alone(include_str!("libc.rs")),
        ("rand_chacha", "ppv-lite86") if is_of(user, &["0.3.1", "0.9."]) => {
            alone(include_str!("ppv_lite86.rs"))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::getrandom;

    #[test]
    fn every_byte_of_a_buffer_is_random() {
        for length in [1, 7, 8, 9, 32] {
            let draws: Vec<Vec<u8>> = (0..16)
                .map(|_| {
                    let mut buffer = vec![0; length];
                    getrandom::fill(&mut buffer).unwrap();
                    buffer
                })
                .collect();
            for at in 0..length {
                assert!(draws.iter().any(|draw| draw[at] != draws[0][at]), "{at} of {length}");
            }
        }
    }
}
