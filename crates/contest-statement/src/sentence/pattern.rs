//! Regular expressions with marks for TeX and code. The parent module explains the marks.

pub use regex_lite::Regex;

/// A `&'static Regex`, compiled on first use from its parts put end to end.
/// [`sentence`](crate::sentence) explains the marks that it may have.
#[macro_export]
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::OnceLock<$crate::sentence::Regex> = std::sync::OnceLock::new();
        $crate::sentence::compile(&PATTERN, &[$($part),+])
    }};
}

/// The work of [`pattern!`](crate::pattern), which is here so that each use adds little code.
pub fn compile(cell: &'static std::sync::OnceLock<Regex>, parts: &[&str]) -> &'static Regex {
    const JOINT: &str = "(?:,? (?:and|or) | ?, ?| |と|,?および|,?及び|,?または|,?もしくは|か|・)";
    cell.get_or_init(|| {
        let list = |item: &str| format!("(?:{item}(?:{JOINT}?{item})*)");
        let pattern = parts
            .concat()
            .replace("<ms>", &list("<m>"))
            .replace("<cs>", &list("<c>"))
            .replace("<vs>", &list("<v>"))
            .replace("<v>", "(?:<m>|<c>)")
            .replace("<m>", "(?:⟨[^⟩]*⟩)")
            .replace("<c>", "(?:⟦[^⟧]*⟧)");
        Regex::new(&pattern).expect("patterns are fixed, and the tests compile them")
    })
}
