//! The systems that a bundle may be built on, and what its `cfg` conditions mean on each.
//!
//! ```text
//! #[cfg(all(unix, target_pointer_width = "64"))]    // on 32-bit Linux: #[cfg(any())]
//! if cfg!(windows) { ... }                          // on Windows: if cfg!(all()) { ... }
//! ```

mod conditions;

use super::load::cfg;
use crate::JudgeSetup;
use conditions::{
    CfgOption, Position, collect, constant, each_option, has_variable_conditions, hidden_condition,
    predicates, settle,
};
use contest_base::syntax::{Place, Token, Tokens};
use std::collections::BTreeSet;
use std::env::consts;

/// What every x86 target of the judges has without being asked.
const BASELINE_FEATURES: &[&str] = &["fxsr", "sse", "sse2"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub os: &'static str,
    env: &'static str,
    pub arch: &'static str,
    pointer_bits: u32,
}

impl Target {
    const LOCAL: Self = Self {
        os: consts::OS,
        env: match () {
            () if cfg!(target_env = "gnu") => "gnu",
            () if cfg!(target_env = "msvc") => "msvc",
            () if cfg!(target_env = "musl") => "musl",
            () => "",
        },
        arch: consts::ARCH,
        pointer_bits: usize::BITS,
    };

    /// What judges run. Few say which of these it is.
    pub fn of_judges() -> impl Iterator<Item = Self> {
        let systems =
            [("linux", "gnu"), ("linux", "musl"), ("windows", "gnu"), ("windows", "msvc")];
        systems.into_iter().flat_map(|(os, env)| {
            [("x86_64", 64), ("x86", 32)].map(|(arch, pointer_bits)| Self {
                os,
                env,
                arch,
                pointer_bits,
            })
        })
    }

    /// This machine, then the judges'.
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(Self::LOCAL).chain(Self::of_judges())
    }

    pub fn is_windows(self) -> bool {
        self.os == "windows"
    }

    /// The option's value, if the target decides it.
    fn decides(self, option: &CfgOption) -> Option<bool> {
        let family = if self.is_windows() { "windows" } else { "unix" };
        let Some(value) = option.value.as_deref() else {
            return ["unix", "windows"].contains(&&*option.name).then(|| option.name == family);
        };
        let vendor = match self.os {
            "windows" => "pc",
            "macos" => "apple",
            _ => "unknown",
        };
        let is_baseline = self.arch.starts_with("x86") && BASELINE_FEATURES.contains(&value);
        Some(match &*option.name {
            "target_os" => value == self.os,
            "target_family" => value == family,
            "target_env" => value == self.env,
            "target_vendor" => value == vendor,
            "target_arch" => value == self.arch,
            "target_pointer_width" => value == self.pointer_bits.to_string(),
            "target_endian" => value == "little",
            "target_has_atomic" if value != "128" => true,
            "target_feature" if is_baseline => true,
            _ => return None,
        })
    }

    /// The predicate's value on this target, unless that depends on the compiler's flags.
    pub fn value(self, predicate: &[Token]) -> Option<bool> {
        cfg::value(&settle(predicate, &|option| self.decides(option)))
    }
}

/// A target, and the options that are on besides.
#[derive(Clone, Debug)]
pub struct System {
    pub target: Target,
    options: BTreeSet<CfgOption>,
}

impl System {
    fn value(&self, option: &CfgOption) -> bool {
        self.target.decides(option).unwrap_or_else(|| self.options.contains(option))
    }

    /// The predicate with `all()` or `any()` for each option, and for the whole if that is known.
    fn settled(&self, predicate: &[Token]) -> Vec<Token> {
        let settled = settle(predicate, &|option| Some(self.value(option)));
        cfg::value(&settled).map_or(settled, |value| constant(value, predicate.at(0)))
    }

    /// Makes the conditions in `tokens` mean on any machine what they mean on this system.
    pub fn impose(&self, tokens: &mut Vec<Token>) {
        let has_variables = has_variable_conditions(tokens);
        self.impose_in(tokens, Position::Code, has_variables);
    }

    fn impose_in(&self, list: &mut Vec<Token>, position: Position, has_variables: bool) {
        for range in predicates(list, position, has_variables).into_iter().rev() {
            let settled = self.settled(&list[range.clone()]);
            list.splice(range, settled);
        }
        for at in 0..list.len() {
            let inner = position.inside(list, at);
            self.impose_in(&mut list[at].inner, inner, has_variables);
        }
    }
}

impl std::fmt::Display for System {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.target.arch, self.target.os)?;
        self.options.iter().try_for_each(|option| {
            write!(formatter, ", {}", option.value.as_ref().unwrap_or(&option.name))
        })
    }
}

/// Why the systems that some code tells apart cannot be listed.
#[derive(Debug, PartialEq, Eq)]
pub enum Unlisted {
    TooMany,
    /// A macro builds the condition at this place.
    Hidden(Place),
}

/// One system for each set of values that the conditions in `tokens` can take, this machine first.
///
/// A judge's flags are known only roughly. So the options that they set are tried both on and off,
/// as are the well-known ones. A judge of which not even the compiler is known may run any system.
pub fn distinct(tokens: &[Token], judge: &JudgeSetup) -> Result<Vec<System>, Unlisted> {
    const MAX_SWITCHES: usize = 8;
    const MAX_SYSTEMS: usize = 24;
    let mut conditions = Vec::new();
    collect(tokens, Position::Code, has_variable_conditions(tokens), &mut conditions);
    if let Some(place) = hidden_condition(&conditions) {
        return Err(Unlisted::Hidden(place));
    }
    conditions.sort_by_cached_key(|predicate| predicate.text());
    let given = options_in(&judge.flags);
    let mut switches = BTreeSet::new();
    for predicate in &conditions {
        each_option(predicate, &mut |option| {
            let may_be_set = option.is_well_known() || given.contains(&option);
            if may_be_set && Target::LOCAL.decides(&option).is_none() {
                switches.insert(option);
            }
        });
    }
    switches.retain(|option| option.name != "debug_assertions" || !judge.is_known_to_optimise());
    if switches.len() > MAX_SWITCHES {
        return Err(Unlisted::TooMany);
    }
    conditions.dedup_by_key(|predicate| predicate.text());

    let mut settings = vec![BTreeSet::from_iter(given.intersection(&switches).cloned())];
    for switch in switches {
        let switch = BTreeSet::from([switch]);
        settings.extend(Vec::from_iter(settings.iter().map(|setting| setting ^ &switch)));
    }
    let mut targets = vec![Target::LOCAL];
    targets.extend(
        Target::of_judges()
            .filter(|target| judge.rustc.is_none() || target.is_windows() == judge.is_on_windows),
    );
    let (mut systems, mut seen) = (Vec::new(), BTreeSet::new());
    for target in targets {
        for options in &settings {
            let system = System { target, options: options.clone() };
            let values = Vec::from_iter(conditions.iter().map(|c| system.settled(c).text()));
            let is_new = seen.insert(values);
            if is_new {
                systems.push(system);
            }
        }
    }
    if systems.len() > MAX_SYSTEMS { Err(Unlisted::TooMany) } else { Ok(systems) }
}

/// The options that `--cfg` sets among `flags`.
fn options_in(flags: &[String]) -> BTreeSet<CfgOption> {
    let spaced = flags.windows(2).filter(|pair| pair[0] == "--cfg").map(|pair| &*pair[1]);
    let joined = flags.iter().filter_map(|flag| flag.strip_prefix("--cfg="));
    spaced.chain(joined).map(CfgOption::parse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use contest_base::syntax::quote;

    /// How many different texts the code has on its systems.
    fn count(code: &str, judge: &str) -> Result<usize, Unlisted> {
        let (tokens, judge) = (quote(code), toml_edit::de::from_str(judge).unwrap());
        let systems = distinct(&tokens, &judge)?;
        let text = |system: &System| {
            let mut tokens = tokens.clone();
            system.impose(&mut tokens);
            tokens.text()
        };
        assert_eq!(BTreeSet::from_iter(systems.iter().map(text)).len(), systems.len());
        Ok(systems.len())
    }

    #[test]
    fn systems_are_those_that_the_conditions_tell_apart() {
        let known = "rustc = [1, 89]\nflags = ['-O', '--cfg', 'given']";
        let table = [
            ("fn cfg(windows: u8) { cfg(windows) }", "", 1),
            ("#[cfg(unix)] fn a() {} #[cfg(not(windows))] fn b() {}", "", 2),
            (r#"#![cfg_attr(windows, cfg(target_pointer_width = "32"))]"#, "", 4),
            (r#"fn f() { cfg!(target_feature = "avx2"); cfg!(target_endian = "big"); }"#, "", 2),
            ("#[cfg(debug_assertions)] fn f() {}", "flags = ['-O']", 2),
            ("#[cfg(debug_assertions)] fn f() {}", known, 1),
            ("#[cfg(given)] #[cfg(ONLINE_JUDGE)] #[cfg(own)] fn f() {}", known, 4),
            ("#[cfg(own)] #[cfg(windows)] fn f() {}", known, 1 + usize::from(cfg!(windows))),
            (r#"fn f() { cfg!(panic = "abort"); }"#, known, 2),
            ("cfg_select! { all(unix, any()) => {} windows => { a() } _ => {} }", "", 2),
            ("macro_rules! m { ($c:meta) => { #[cfg($c)] fn f() {} } } m!(any(windows));", "", 2),
        ];
        for (code, judge, expected) in table {
            assert_eq!(count(code, judge), Ok(expected), "{code}");
        }
        assert!(matches!(count("#[cfg(target_os = $os)]", ""), Err(Unlisted::Hidden(_))));
        let many =
            ["a", "b", "c", "d", "e"].map(|name| format!("#[cfg(target_feature = {name:?})]"));
        assert_eq!(count(&many.concat(), ""), Err(Unlisted::TooMany));
    }
}
