//! This machine, as a manifest's `[target.*]` tables see it.

use crate::compile::toolchain::Compiler;
use anyhow::{Context, Result};
use cargo_platform::{Cfg, Platform};
use contest_base::log;
use std::process::Command;

pub struct Host {
    pub triple: String,
    /// What `rustc --print cfg` lists, such as `unix` and `target_os="linux"`.
    options: Vec<Cfg>,
}

impl Host {
    pub fn detect(compiler: &Compiler) -> Result<Self> {
        let output = log::output(Command::new(&compiler.path).arg("--print=cfg"));
        let options =
            String::from_utf8_lossy(&output.context("cannot run rustc")?.stdout).into_owned();
        Ok(Self {
            triple: compiler.host().into(),
            options: options.lines().filter_map(|line| line.parse().ok()).collect(),
        })
    }

    /// Whether `[target.TABLE]` applies. `table` is a triple or a `cfg(...)`.
    pub fn is(&self, table: &str) -> bool {
        table
            .parse::<Platform>()
            .is_ok_and(|platform| platform.matches(&self.triple, &self.options))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_applies_by_its_triple_or_its_predicate() {
        let options = ["unix", r#"target_os="linux""#].map(|option| option.parse().unwrap()).into();
        let host = Host { triple: "x86_64-unknown-linux-gnu".into(), options };
        let table = [
            ("x86_64-unknown-linux-gnu", true),
            ("x86_64-pc-windows-msvc", false),
            ("cfg(windows)", false),
            (r#"cfg(all(unix, not(target_os = "macos")))"#, true),
            (r#"cfg(any(windows, target_os = "linux"))"#, true),
            ("cfg(any())", false),
        ];
        for (key, applies) in table {
            assert_eq!(host.is(key), applies, "{key}");
        }
    }
}
