//! All that is particular to Codeforces.

pub mod urls;
