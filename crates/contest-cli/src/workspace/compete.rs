//! cargo-compete's configuration: where suites are, and how a new solution starts.

use super::Url;
use crate::files;
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::path::{Path, PathBuf};

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Compete {
    test_suite: Option<String>,
    template: Option<Template>,
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    package: PathBuf,
}

#[derive(Deserialize)]
struct Template {
    src: Option<String>,
}

impl Compete {
    /// The file that the package names as its `config`, or the nearest `compete.toml`, if any.
    pub fn load(package: &Path, configured: Option<&str>) -> Result<Self> {
        let path = configured
            .map(|path| package.join(path))
            .or_else(|| super::nearest(package, "compete.toml"));
        let mut compete = Self::default();
        if let Some(path) = path {
            let text = files::read_text(&path, files::CONFIG_LIMIT)?;
            compete = Self {
                path: path.clone(),
                ..toml_edit::de::from_str(&text).with_context(|| files::shown(&path))?
            };
        }
        Ok(Self { package: package.to_owned(), ..compete })
    }

    pub fn template(&self) -> Option<&str> {
        self.template.as_ref()?.src.as_deref()
    }

    /// Fills in `test-suite`. A relative result is relative to the workspace's root.
    pub fn suite_path(&self, name: &str, alias: &str, url: Option<&Url>) -> Result<PathBuf> {
        let mut rest = self
            .test_suite
            .as_deref()
            .unwrap_or("{{ manifest_dir }}/testcases/{{ bin_alias }}.yml");
        let fault = |what: &str| format!("{}: `test-suite` has {what}", files::shown(&self.path));
        let mut path = String::new();
        while let Some((text, tail)) = rest.split_once("{{") {
            let (expression, tail) =
                tail.split_once("}}").with_context(|| fault("an unclosed `{{`"))?;
            let mut steps = expression.split('|').map(str::trim);
            let mut value = match steps.next().unwrap_or_default() {
                "manifest_dir" => self.package.to_string_lossy().into_owned(),
                "bin_name" => name.into(),
                "bin_alias" | "problem" => alias.into(),
                "contest" => url.and_then(|url| url.segments.get(1)).cloned().unwrap_or_default(),
                other => bail!(fault(&format!("the unknown variable `{other}`"))),
            };
            for filter in steps {
                value = match filter {
                    "kebabcase" => value.to_lowercase().replace(['_', ' '], "-"),
                    "downcase" => value.to_lowercase(),
                    "upcase" => value.to_uppercase(),
                    other => bail!(fault(&format!("the unsupported filter `{other}`"))),
                };
            }
            path += text;
            path += &value;
            rest = tail;
        }
        Ok((path + rest).into())
    }
}
