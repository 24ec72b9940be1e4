//! This machine, as a manifest's `[target.*]` tables see it.

use crate::cargo;
use anyhow::{Context, Result};
use std::process::Command;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Meta, Token};

pub struct Host {
    pub triple: String,
    /// What `rustc --print cfg` lists, such as `unix` and `target_os="linux"`.
    options: Vec<String>,
}

impl Host {
    pub fn detect() -> Result<Self> {
        let mut rustc = Command::new(cargo::local_rustc());
        let output = rustc
            .args(["--print=host-tuple", "--print=cfg"])
            .output()
            .context("cannot run rustc")?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut lines = printed.lines().map(String::from);
        Ok(Self { triple: lines.next().context("rustc names no host")?, options: lines.collect() })
    }

    /// Whether `[target.TABLE]` applies. `table` is a triple or a `cfg(...)`.
    pub fn is(&self, table: &str) -> bool {
        table == self.triple
            || syn::parse_str(table).is_ok_and(|predicate| self.satisfies(&predicate))
    }

    fn satisfies(&self, predicate: &Meta) -> bool {
        let name = predicate.path().get_ident().map(ToString::to_string).unwrap_or_default();
        match predicate {
            Meta::Path(_) => self.options.contains(&name),
            Meta::NameValue(pair) => match &pair.value {
                Expr::Lit(ExprLit { lit: Lit::Str(value), .. }) => {
                    self.options.contains(&format!("{name}={:?}", value.value()))
                }
                _ => false,
            },
            Meta::List(list) => {
                let operands =
                    list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
                let Ok(operands) = operands else { return false };
                let mut values = operands.iter().map(|operand| self.satisfies(operand));
                match &*name {
                    "any" => values.any(|value| value),
                    "not" => !values.all(|value| value),
                    _ => values.all(|value| value),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_applies_by_its_triple_or_its_predicate() {
        let options = ["unix", r#"target_os="linux""#].map(String::from).into();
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
