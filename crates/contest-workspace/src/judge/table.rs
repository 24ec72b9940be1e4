//! All judges: the built-in table, with a workspace's `judges.toml` laid over it.

use super::{Judge, PLAIN, is_lto};
use crate::{Url, nearest, suggest};
use anyhow::{Context, Result, ensure};
use contest_base::files;
use std::collections::BTreeMap;
use std::path::Path;

/// The built-in judges that a user's table always amends. Any other built-in judge may be one that
/// users had already defined for themselves, so it gives way to their tables and their hosts.
const ALWAYS_BUILT_IN: &[&str] =
    &[PLAIN, "atcoder", "codeforces", "leetcode", "library-checker", "luogu", "vijos"];

#[derive(Default)]
pub struct Judges(BTreeMap<String, Judge>);

impl Judges {
    /// Applies the nearest `judges.toml` in or above `folder`.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut judges = Self::built_in()?;
        if let Some(path) = nearest(folder, "judges.toml") {
            let text = files::read_text(&path, files::CONFIG_LIMIT)?;
            judges
                .apply(&text, path.parent().unwrap_or(folder))
                .with_context(|| files::shown(&path))?;
        }
        Ok(judges)
    }

    fn built_in() -> Result<Self> {
        let mut judges = tables(include_str!("../judges.toml"))?;
        for (name, judge) in &mut judges {
            judge.name = name.clone();
        }
        Ok(Self(judges))
    }

    /// Lays a user's tables over the judges. Their paths are relative to `folder`.
    fn apply(&mut self, text: &str, folder: &Path) -> Result<()> {
        let mut tables = Vec::from_iter(tables(text)?);
        // A table comes after those that it may start from.
        tables
            .sort_by_key(|(name, table)| (!name.eq_ignore_ascii_case(PLAIN), table.like.is_some()));
        for (name, mut table) in tables {
            let simple = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
            ensure!(
                !name.is_empty() && name.chars().all(simple),
                "`{name}`: a judge's name is letters, digits, - and _"
            );
            let name = name.to_lowercase();
            table.check().with_context(|| format!("`{name}`"))?;
            let base = self.base_of(&name, &table).with_context(|| format!("`{name}`"))?;
            table.compiler = table.compiler.map(|path| folder.join(path));
            table.name = name.clone();
            self.0.insert(name, table.over(base));
        }
        Ok(())
    }

    /// The judge that gives the keys which a user's table leaves out.
    fn base_of(&self, name: &str, table: &Judge) -> Result<Judge> {
        let known = self.0.get(name);
        if let Some(other) = &table.like {
            let hosts = known.and_then(|known| known.hosts.clone());
            return Ok(Judge { hosts, ..self.named(other)?.clone() });
        }
        if let Some(known) = known {
            // A judge that people host themselves has no hosts until a table names them.
            let only_places_it = known.hosts.is_none() && table.has_only_hosts();
            if ALWAYS_BUILT_IN.contains(&name) || table.hosts.is_none() || only_places_it {
                return Ok(known.clone());
            }
        }
        Ok(self.0[PLAIN].clone())
    }

    pub fn all(&self) -> impl Iterator<Item = &Judge> {
        self.0.values()
    }

    pub fn named(&self, name: &str) -> Result<&Judge> {
        self.0.get(&name.to_lowercase()).with_context(|| {
            format!(
                "no judge is named `{name}`; {}",
                suggest(name, self.0.keys().map(String::as_str))
            )
        })
    }

    /// The judge with the longest host that matches, or `plain`. The user's hosts win a tie, and always
    /// beat those of a judge that is not [`ALWAYS_BUILT_IN`].
    pub fn for_url(&self, url: Option<&Url>) -> &Judge {
        let hosts = self
            .0
            .values()
            .flat_map(|judge| judge.hosts.iter().flatten().map(move |host| (host, judge)));
        let best = hosts.filter(|(host, _)| url.is_some_and(|url| url.is_on(host))).max_by_key(
            |(host, judge)| {
                let holds_ground = judge.has_users_hosts || ALWAYS_BUILT_IN.contains(&&*judge.name);
                (holds_ground, host.len(), judge.has_users_hosts)
            },
        );
        best.map_or(&self.0[PLAIN], |(_, judge)| judge)
    }
}

fn tables(text: &str) -> Result<BTreeMap<String, Judge>> {
    let mut tables: BTreeMap<String, Judge> = toml_edit::de::from_str(text)?;
    for flags in tables.values_mut().filter_map(|table| table.flags.as_mut()) {
        let (lto, others): (Vec<_>, Vec<_>) = flags.drain(..).partition(|flag| is_lto(flag));
        *flags = [others, lto].concat();
    }
    Ok(tables)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(text: &str) -> Judges {
        let mut judges = Judges::built_in().unwrap();
        judges.apply(text, Path::new("/home")).unwrap();
        judges
    }

    fn at<'a>(judges: &'a Judges, host: &str) -> &'a Judge {
        judges.for_url(Some(&format!("https://{host}/p/1").parse().unwrap()))
    }

    #[test]
    fn a_host_picks_its_judge() {
        let judges = with("[aizu]\nhosts = ['u-aizu.ac.jp']\n[a]\nhosts = ['codeforces.ml']");
        let table = [
            ("open.kattis.com", "kattis"),
            ("codeforc.es", "codeforces"),
            ("www.codingame.com", "codingame"),
            ("notloj.ac", "plain"),
            ("judge.u-aizu.ac.jp", "aizu"),
            ("codeforces.ml", "a"),
        ];
        for (host, name) in table {
            assert_eq!(at(&judges, host).name, name);
        }
    }

    #[test]
    fn a_table_with_hosts_defines_its_judge_and_one_without_amends_it() {
        let judges = with(
            "[cses]\nhosts = ['cses.fi']\nrustc = '1.75'\n\
             [dmoj]\nedition = 2024\n\
             [atcoder]\nhosts = ['example.jp']\n\
             [domjudge]\nhosts = ['example.edu']\n\
             [club]\nlike = 'dmoj'\nhosts = ['example.org']",
        );
        let cses = at(&judges, "cses.fi");
        assert_eq!((cses.edition, cses.source_limit, cses.offer("rand")), (None, None, None));
        for host in ["dmoj.ca", "example.org"] {
            let judge = at(&judges, host);
            assert_eq!((judge.edition, judge.offer("rand").unwrap().0), (Some(2024), "0.8"));
        }
        assert_eq!(at(&judges, "example.jp").edition, Some(2024));
        assert_eq!(at(&judges, "example.edu").edition, Some(2015));
    }

    #[test]
    fn the_users_plain_reaches_every_judge_that_they_add() {
        let judges = with("[Aaa]\n[zzz]\n[cses]\nhosts = ['cses.fi']\n[Plain]\nedition = 2018");
        for name in ["aaa", "zzz", "cses"] {
            let judge = judges.named(name).unwrap();
            assert_eq!((judge.edition, judge.flags()), (Some(2018), &["-O".to_owned()][..]));
            assert!(judge.has_unknown_version());
        }
        assert_eq!(judges.named("kattis").unwrap().edition, Some(2021));
        assert!(!judges.named("plain").unwrap().has_unknown_version());
    }

    #[test]
    fn true_offers_a_crate_and_false_withdraws_it() {
        let judges = with("[atcoder.crates]\nnalgebra = true\nextra = true\nnum = false");
        let version = |package| Some(judges.named("atcoder").unwrap().offer(package)?.0);
        assert_eq!(["nalgebra", "extra", "num"].map(version), [Some("=0.34.0"), Some("*"), None]);
    }

    #[test]
    fn a_limit_is_counted_in_the_judges_unit() {
        let judges = with("[a]\nsource-limit = '4 B'\n[b]\nsource-limit = '4 characters'");
        let over = |name, text| Some(judges.named(name).unwrap().excess(text)?.over.to_string());
        assert_eq!(over("a", "ab\n"), None);
        assert_eq!(over("a", "あい\n").unwrap(), "4 B");
        assert_eq!(over("b", "あい\n"), None);
        assert_eq!(over("b", "あいう\n").unwrap(), "1 character");
    }

    #[test]
    fn a_stack_can_be_freed_and_only_the_exact_build_has_lto() {
        let judges = with("[vijos]\nstack = 'unlimited'");
        assert_eq!(at(&judges, "vijos.org").stack(), None);
        let atcoder = at(&judges, "atcoder.jp");
        assert_eq!(atcoder.flags(), ["-Copt-level=3", "--cfg", "atcoder"]);
        assert_eq!(atcoder.exact_flags(), ["-Copt-level=3", "--cfg", "atcoder", "-Clto"]);
    }

    #[test]
    fn an_edition_may_be_quoted_as_in_a_manifest() {
        assert_eq!(with("[a]\nedition = '2018'").named("a").unwrap().edition, Some(2018));
    }

    #[test]
    fn a_wrong_value_is_named() {
        let table = [
            ("stack = 'huge'", "`huge` is not `unlimited`"),
            ("source-limit = 'many characters'", "is not a size"),
            ("env = { 'A=B' = '1' }", "cannot be an environment variable"),
            ("like = 'katis'", "did you mean: kattis"),
            ("edition = 'new'", "`new` is not an edition"),
            ("edition = 2020", "`mine`: the edition"),
        ];
        for (line, phrase) in table {
            let result =
                Judges::built_in().unwrap().apply(&format!("[mine]\n{line}"), Path::new(""));
            let error = format!("{:#}", result.unwrap_err());
            assert!(error.contains(phrase), "{error}");
        }
    }
}
