//! Problems that call the site's own code, which needs a stand-in for a solution to compile here.
//!
//! The examples of such a problem have values that the solution is not given:
//!
//! ```text
//! Input: n = 5, bad = 4        pub fn first_bad_version(&self, n: i32) -> i32
//! ```
//!
//! The driver puts those in `HIDDEN`, and a stand-in answers from there if [`behaviour`] knows how.

mod behaviour;
mod call;
mod declared;
mod site;

pub use call::Call;
pub use site::Api;
